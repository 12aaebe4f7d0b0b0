"""The live card table. Python holds the game; the browser draws it and sends back intentions."""
