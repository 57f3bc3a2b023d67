"""The name, welcome, logo and accent colour that staff gave this lounge."""
