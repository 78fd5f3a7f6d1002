import pytest

from bookkit import __version__
from bookkit.cli import main


@pytest.mark.parametrize(
    "option, shown", [("--version", f"book {__version__}"), ("--help", "serve")]
)
def test_the_command_describes_itself(capsys, option, shown):
    with pytest.raises(SystemExit) as caught:
        main([option])
    assert caught.value.code == 0
    assert shown in capsys.readouterr().out


def test_a_folder_without_a_book(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["serve"]) == 1
    assert "no _config.yml" in capsys.readouterr().err


def test_a_folder_of_other_files_is_left_alone(tmp_path, monkeypatch, capsys):
    (tmp_path / "notes.txt").touch()
    monkeypatch.chdir(tmp_path)
    assert main(["build"]) == 1
    assert "empty folder" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
