"""The rules for shattered trees, shared by every quantity that is one."""
