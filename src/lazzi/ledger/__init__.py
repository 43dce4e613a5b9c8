"""What requests cost, and who pays."""
