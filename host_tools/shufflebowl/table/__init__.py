"""A simulated pub table and the people at it, for both the benchmarks and the simulator's page.

`table` knows where the pins truly are, with `lane` and `shots` for the physics, and `sensors` turns
that into edges. `people`, `setter` and `asides` act on it, as often as `habits` says. `evening`
plays whole games with the truth kept beside the edges, `labels` gives that to the fit, and
`players` holds a scorer's card against that truth.
"""
