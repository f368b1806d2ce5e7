"""Memory, signals and forks. Each runs in an interpreter of its own."""

import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's limits")


def run(program):
    program = "import gridbreak as gb, numpy as np\n" + textwrap.dedent(program)
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=300, check=False
    )
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout.split()


def test_numpy_is_the_only_import():
    assert run("""
        import sys
        print(*{"dask", "xarray", "pyproj", "tqdm"} & set(sys.modules))
        sys.modules["dask"] = sys.modules["pyproj"] = None
        for name in "chunked", "geo":
            try:
                getattr(gb, name)
            except ImportError as error:
                print(*str(error).split()[-3:])
    """) == ["pip", "install", '"gridbreak[dask]"', "pip", "install", '"gridbreak[geo]"']  # fmt: skip


@pytest.mark.parametrize("cost", ["1", "7", "0.5"])
@pytest.mark.parametrize("spare_megabytes", [2, 10, 15, 30, 90])
def test_memory_that_cannot_be_had_is_an_error(cost, spare_megabytes):
    outcomes = run(f"""
        import resource
        grid = gb.Grid(np.full((4000, 4000), {cost}))
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + ({spare_megabytes} << 20), -1))
        for call in [
            lambda: grid.route((0, 0), (3999, 3999)),
            lambda: grid.field((0, 0)),
            lambda: grid.tree((0, 0)),
            lambda: grid.costs((0, 0), [(3999, 3999), (0, 3999)]),
            grid.prepare,
            lambda: grid.__setitem__(slice(None), 2),
        ]:
            try:
                call()
                print("done")
            except MemoryError:
                print("refused")
        resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
        print(grid.route((0, 0), (0, 2)).cost)
    """)
    assert outcomes[1] == "refused"
    assert float(outcomes[-1]) == 2 * (2 if outcomes[-2] == "done" else float(cost))


@pytest.mark.parametrize(
    ("grid", "call"),
    [
        ("gb.Grid(real, solver='heap')", "grid.field((0, 0))"),
        ("gb.Grid(real, solver='heap')", "grid.route((0, 0), (2999, 2999))"),
        ("gb.Grid(real, spacing=1, elevation=real, diagonal=True)", "grid.tree((0, 0))"),
        ("gb.Grid(real[:1200, :1200])", "grid.prepare()"),
        ("gb.Grid(real)", "grid.costs(points[:, None], points[None])"),
        ("gb.Grid(real.astype(int), solver='heap')", "grid.field((0, 0))"),
        ("gb.Grid(real)", "gb.batch.fields(real.reshape(-1, 100, 100), (0, 0), solver='heap')"),
    ],
)
def test_a_signal_stops_any_search_and_leaves_the_grid_usable(grid, call):
    # The search must end early, and not only have the signal raised after it.
    share, cost = run(f"""
        import signal, time
        real = np.random.default_rng(1).uniform(1, 9, (3000, 3000))
        real[0, 1] = 1
        points = np.random.default_rng(1).integers(0, 3000, (4, 2))
        grid = {grid}
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        began = time.process_time()
        try:
            {call}
        except KeyboardInterrupt:
            stopped = time.process_time() - began
        {call}
        print(stopped / (time.process_time() - began - stopped), grid.costs((0, 0), (0, 1))[0])
    """)
    assert float(share) < 0.7
    assert float(cost) >= 1


def test_no_call_imports_a_module_whose_lock_a_forked_child_could_inherit():
    assert run("""
        import sys
        before = set(sys.modules)
        grid = gb.Grid([[1, 2], [3, 4]], any_angle=True, spacing=2)
        grid[0, 0] = grid[1, 1]
        grid.prepare()
        grid.route_in(grid.field((0, 0)).copy(), (1, 1)).waypoints
        grid.tree([(0, 0)]).route((1, 1))
        grid.costs([(0, 0)], [(1, 1)])
        gb.batch.costs(np.ones((2, 2, 2)), (0, 0), (0, 1))
        print(*set(sys.modules) - before)
    """) == []  # fmt: skip


def test_a_forked_child_searches():
    assert run("""
        import multiprocessing
        grid = gb.Grid(np.full((1200, 1200), 0.5))
        def corner(row):
            return grid.field((row, 0))[0, -1] + gb.batch.costs(np.ones((5000, 4, 4)), (0, 0), (0, 1))[0]
        corner(0)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(*pool.map(corner, [0, 2]))
    """) == ["600.5", "601.5"]  # fmt: skip


@pytest.mark.parametrize("call", ["grid.field((0, 0))", "grid.prepare()"])
def test_a_child_that_is_forked_during_a_search_edits_and_searches(call):
    assert run(f"""
        import os, signal, threading, time
        grid = gb.Grid(np.full((1500, 1500), 0.5), solver="sweep", diagonal=True, threads=1)
        is_over = threading.Event()
        def search():
            while not is_over.is_set():
                {call}
                grid[9, 9] = 9
                grid[9, 9] = 0.5
        thread = threading.Thread(target=search)
        thread.start()
        for _ in range(5):
            time.sleep(0.01)
            if not (child := os.fork()):
                signal.alarm(30)
                grid[0, 1] = 0.25
                os._exit(grid.route((0, 0), (0, 2)).cost != 0.75)
            print(os.waitpid(child, 0)[1])
        is_over.set()
        thread.join()
    """) == ["0"] * 5  # fmt: skip


def test_a_signal_handler_edits_and_searches_during_a_search():
    # The search that was interrupted ends on the costs that it began with, so its field is stale.
    assert run("""
        import faulthandler, signal
        faulthandler.dump_traceback_later(60, exit=True)
        grid = gb.Grid(np.full((3000, 3000), 0.5), solver="heap")
        def edit(*_):
            grid[0, 1] = 0.25
            print(grid.route((0, 0), (0, 1)).cost)
        signal.signal(signal.SIGALRM, edit)
        signal.setitimer(signal.ITIMER_REAL, 0.02)
        field = grid.field((0, 0))
        print(field[0, 1], grid[0, 1])
        try:
            grid.route_in(field, (0, 1))
        except ValueError:
            print("stale")
    """) == ["0.25", "0.5", "0.25", "stale"]  # fmt: skip
