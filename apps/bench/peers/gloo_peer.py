"""torch.distributed's side of the benchmark: `gloo_peer.py BYTES...`. The method is that of src/ranks/method.ts."""

import statistics
import sys
import time

import torch
import torch.distributed as dist

BATCHES, BATCH_S, FIRST_WARM_UP_S, WARM_UP_S = 7, 0.02, 1.5, 0.2


def batch(array, calls):
    """The slowest rank's seconds, so that all ranks go on alike."""
    dist.barrier()
    start = time.perf_counter()
    for _ in range(calls):
        dist.all_reduce(array)
    dist.barrier()
    seconds = torch.tensor([time.perf_counter() - start], dtype=torch.float64)
    dist.all_reduce(seconds, op=dist.ReduceOp.MAX)
    return seconds.item()


dist.init_process_group("gloo")
rank, world = dist.get_rank(), dist.get_world_size()
for size in sys.argv[1:]:
    array = torch.full((int(size) // 4,), rank + 1.0)
    dist.all_reduce(array)
    assert bool((array == world * (world + 1) // 2).all())
    array.zero_()

    calls, spent, seconds = 1, 0, 0
    while spent < (FIRST_WARM_UP_S if size == sys.argv[1] else WARM_UP_S) or seconds < BATCH_S:
        seconds = batch(array, calls)
        spent += seconds
        if seconds < BATCH_S:
            calls *= 2
    median = statistics.median(batch(array, calls) / calls for _ in range(BATCHES))
    if rank == 0:
        print(f"result {median * 1e6:.4f}", flush=True)
dist.destroy_process_group()
