"""Reading, checking, generating and writing scenarios."""
