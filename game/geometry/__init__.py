"""Poses, paths, hulls and land."""
