"""What a workspace is divided into: cards, tabs, panes and stacks."""
