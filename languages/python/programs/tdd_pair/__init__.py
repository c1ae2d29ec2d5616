"""The programs in which tdd-pair runs a solution and its tests."""
