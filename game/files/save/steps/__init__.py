"""The migrations, each named after the format that it reads. They are frozen."""
