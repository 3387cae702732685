import gc

import pytest

from polgen.collector import fewer_sweeps


@pytest.mark.parametrize(("own", "within"), [(700, 100_000), (0, 0), (10**6, 10**6)])
def test_a_program_gets_its_own_setting_back(own, within):
    before = gc.get_threshold()
    gc.set_threshold(own, 7, 8)
    try:
        with pytest.raises(KeyError), fewer_sweeps():
            with fewer_sweeps():
                pass
            assert gc.get_threshold() == (within, 7, 8)
            raise KeyError
        assert gc.get_threshold() == (own, 7, 8)
    finally:
        gc.set_threshold(*before)
