"""The owner's corrections: what they may say, whom they name, and what they change."""
