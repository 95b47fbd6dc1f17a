"""What each feature of a position is worth. `python -m benchmarks.house_tuning` writes it."""

WEIGHTS: dict[str, tuple[float, ...]] = {
    "octex": (
        0.083, 0.146, 0.000, 0.128, -0.019, 0.013, -0.083, 0.081, 0.003, 0.099, 0.007, 0.094,
        -0.124, 0.578, 1.148, -0.017, -0.103, -0.116, 0.251, 0.017, -0.004, 0.053, -0.069, -0.001,
        -0.101, -0.001, -0.083, 0.153, -0.716, -0.742,
    ),
}  # fmt: skip
