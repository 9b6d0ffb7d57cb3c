"""What the pages share: their server, their look, and who may reach them."""
