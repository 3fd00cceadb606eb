"""The encounters that `hotfoot demo` opens."""
