"""The rules for eps-good distributions and sets, shared by every quantity that ranges over them."""
