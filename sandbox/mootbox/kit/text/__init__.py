"""What an agent wrote, as checks read it. Use these through `mootbox.kit`."""
