"""Short lessons, played on the real engine with forced draws and dice."""
