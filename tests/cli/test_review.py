GAME = "mothfolio --round 5 0011=1,0 0223=0,2 2415=0,2"


def test_each_row_is_graded(cli):
    result = cli(f"review {GAME}")
    assert result.status == 0
    first = next(line for line in result.out.splitlines() if "0011" in line)
    assert " ".join(first.split()) == "1 0011 1,0 yes 1,296 256 0012 0.06 -0.11 optimal"
    assert "In all, 0.25 probes of regret" in result.out


def test_a_server_gives_the_same_review(cli, server):
    local = cli(f"review {GAME} --json").json
    assert [row["row"] for row in local["rows"]] == [1, 2, 3]
    assert cli(f"review {GAME} --json --server {server.address}").json == local


def test_a_contradiction_is_graded_as_far_as_it_goes(cli):
    result = cli("review mastermind 0000=0,0 0000=1,0")
    assert result.status == 1
    assert result.out.startswith("Rows 1 and 2 cannot both be right.")


def test_no_rows_are_no_error(cli):
    result = cli("review mastermind")
    assert (result.status, "no row to grade" in result.out) == (0, True)


def test_a_loser_is_told_the_chance_that_was_given_up(cli):
    result = cli("review --length 1 --alphabet-size 3 --max-probes 2 0=0,0 0=0,0")
    assert "Win chance lost, summed over the rows: 50.0%." in result.out


def test_an_illegal_row_is_counted_apart(cli):
    result = cli("review mastermind --probe-rule consistent 0011=0,0 0234=1,1")
    assert "Row 2 broke the rules: 0234 does not agree with row 1" in result.out
    assert "In all, 1 illegal row, and in the others 0.0" in result.out
