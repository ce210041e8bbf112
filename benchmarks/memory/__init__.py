"""What a long campaign remembers, for `benchmarks.large_campaign`.

Each module has `fill(saga)`, which adds its rows in proportion to the saga's pages or sessions, and returns the
addresses to time, by name. A page that only GMs may open has a name that ends in " (GM)".
"""
