"""TWURPS: one house core, and backgrounds that are nothing but tables."""
