"""The bars and panels round the sea. They paint the state that is shown, and decide nothing."""
