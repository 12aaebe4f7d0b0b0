"""An exact solver that sees every card."""
