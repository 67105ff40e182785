import pytest

from game.cli import main


@pytest.fixture
def run_both(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and gives its standard output and error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        code = main([str(each) for each in arguments])
        out, err = capsys.readouterr()
        assert code == status, err
        return out, err

    return run


@pytest.fixture
def run(run_both):
    """Standard output, or the message for bad input."""
    return lambda *arguments, status=0: run_both(*arguments, status=status)[status == 2]
