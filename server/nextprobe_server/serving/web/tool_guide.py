"""Explains the MCP tools' arguments and each game's rows. `list_games` gives all this on request.

In the schemas it would be repeated for each tool, and paid for in every prompt.
"""

# A tool takes each of these arguments for which its request has a field, and `turn_off`.
ARGUMENTS = {
    "game": "mothfolio, codebreaker, codebreaker-hard, word-guess, or another name from "
    "list_games. Custom rules override its own; with no name, they define the game. Every tool "
    "takes them all, even those that its schema leaves out.",
    "rows": 'Every turn on this secret so far, oldest first, as PROBE=FEEDBACK: "0012=1,2", '
    '"RGBY=1,2" or "trade=BYBBG", or as pasted. ? is a count or mark that is not known.',
    "round": "Mothfolio's signal number, from 1.",
    "constraints": 'What else is known of the secret: "p1 != R", "sum == 11 or distinct < 3", '
    '"count(R, G) >= 2". p1 is position 1; operators are as in Python.',
    "possible_secrets": "The secret is one of these codes. Any probe may still be played.",
    "rejected_words": "Words that the game refused.",
    "known_words": "Words that the game took or revealed before.",
    "words": "Every word that the secret can be, if you have the game's list.",
    "words_text": "A word file's contents, in place of words.",
    "extra_probes": "Words that may be played but are never the secret.",
    "weights": "How likely each of words is, if not all alike.",
    "length": "Custom rule: positions in a code.",
    "alphabet_size": "Custom rule: the number of symbols, named from 0.",
    "alphabet": "Custom rule: the symbols' names.",
    "feedback_kind": "Custom rule: feedback is like 1,2 or 1 or GYBBG. Under total, an anagram "
    "of the secret is 5,not-won.",
    "custom_feedback": 'Custom rule, as JSON: {"marks": [{"name": "U", "when": "secret > probe"}, '
    '{"name": "D"}]} gives each position the first mark that fits, and "counts" in place of '
    '"marks" counts the positions that fit each. A when may also use position.',
    "distinct_secret_symbols": "Custom rule: a secret has no symbol twice.",
    "distinct_probe_symbols": "Custom rule: a probe has no symbol twice.",
    "probe_rule": "Custom rule: reuse-hints is Wordle's hard mode.",
    "max_probes": "Custom rule: probes allowed.",
    "secret_constraints": 'Custom rule: what every secret meets, such as "p1 != 0".',
    "probe_constraints": "Custom rule: what every probe must meet.",
    "max_wrong_rows": "Custom rule: so many rows may have false feedback.",
    "marks_per_row": "Custom rule: false marks in each row.",
    "boards": "Custom rule: secrets played at once.",
    "ignore_accents": "Custom rule: accented letters count as plain.",
    "same_symbols": "Custom rule: groups of letters that count as one.",
    "last_probe_points": "Custom scoring: a win on the last probe.",
    "points_per_spare_probe": "Custom scoring: each probe left unused.",
    "loss_points_per_in_place": "Custom scoring: each symbol in place in a loss.",
    "turn_off": "The game's own rules to lift, since 0 and false leave a rule as it is: "
    "distinct_secret_symbols, distinct_probe_symbols, max_probes, max_wrong_rows, marks_per_row, "
    "ignore_accents or scoring.",
    "limit": "How many suggestions, best first; 1 by default.",
    "strategy": "best-score by default.",
    "effort": "normal by default; prove can take 45 s, and then gives its best so far.",
    "include_parts": "Also list each feedback that a suggestion can get, with its candidates.",
    "order": "likeliest also gives chances.",
    "page_size": "100 by default.",
    "page_token": "The last answer's next_page_token.",
    "board": "Which board of several, from 1.",
    "secret": "The secret. With it, check_notebook names each wrong row, and the rows of "
    "review_notebook may be probes alone.",
    "probe": "What is played, in compute_feedback.",
    "probes": "The alternatives for grade_probes, as raw text.",
    "replies": "Whole replies for grade_probes, each with its probe in <guess> tags or brackets.",
    "explain": "Also give a solution, step by step.",
    "count": "How many puzzles; 1 by default.",
    "seed": "Another seed gives other puzzles.",
    "min_difficulty": "The least difficulty.",
    "max_difficulty": "The most difficulty; no limit by default.",
}

OTHER_NAMES = [
    # Agents use a game's own words, here in small letters and joined, for one of our arguments.
    ("signal signalnumber level stage", "round", ""),
    ("difficulty", "min_difficulty", " and max_difficulty"),
    ("difficulty mode variant hard", "game", ', whose name has the level, as "codebreaker-hard"'),
    ("hardmode", "probe_rule", ': "reuse-hints"'),
    ("name gamename gameid gametype", "game", ""),
    ("guess word", "probe", ""),
    ("guess guesses probe", "probes", ", a list"),
    (
        "guess guesses probe probes feedback feedbacks history moves turns clues hints row text",
        "rows",
        ', a list of "PROBE=FEEDBACK"',
    ),
    ("answer solution target code", "secret", ""),
    ("codelength wordlength positions pegs slots digits", "length", ""),
    ("colors colours numcolors numcolours symbols numsymbols", "alphabet_size", " or alphabet"),
    ("maxguesses maxattempts maxturns attempts tries", "max_probes", ""),
    ("duplicates allowduplicates repeats allowrepeats", "distinct_secret_symbols", " or turn_off"),
    ("wordlist dictionary secrets", "words", ""),
    ("candidates", "possible_secrets", ""),
    ("top topk n count", "limit", ""),
    ("top topk n count limit", "page_size", ""),
]

ROWS = {
    "mothfolio": '"0012=1,2": four symbol IDs, then In place and Elsewhere.',
    "codebreaker, codebreaker-hard": '"RGBY=1,2": colour letters, then black and white pegs.',
    "word-guess, wordle": '"trade=BYBBG", or "trade=absent present absent absent correct".',
    "nerdle": '"52-34=18=BYBBBGYB": marks as in wordle. So too in mini-nerdle and primel.',
    "wordle-peaks": '"mango=UUDGD": the secret\'s letter is later (U), earlier (D) or that (G).',
    "jotto": '"trade=2": the count of shared letters.',
    "word500": '"trade=1,2": in place, then elsewhere. So too in word500-standard.',
    "quordle": '"trade=BYBBG/GGGGG/GGBBB/BBBBY": the marks of each board, with - for one solved '
    "earlier. So too in dordle and octordle.",
    "fibble": '"trade=BYBBG": as shown, though one mark is false. Start with the row that the '
    "game played itself.",
}
