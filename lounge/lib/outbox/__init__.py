"""Whatever leaves the machine is stored first, and tried until it goes or is out of date."""
