file:
  - name: nextprobe/v1/solver.proto
    package: nextprobe.v1
    messageType:
      - name: ListGamesRequest
      - name: ListGamesResponse
        field:
          - name: games
            number: 1
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.GameInfo
            jsonName: games
          - name: limits
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Limits
            jsonName: limits
          - name: version
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: version
      - name: ComputeFeedbackRequest
        field:
          - name: game
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Game
            jsonName: game
          - name: secret
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: secret
          - name: probe
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: probe
      - name: ComputeFeedbackResponse
        field:
          - name: feedback
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Feedback
            jsonName: feedback
      - name: ListCandidatesRequest
        field:
          - name: notebook
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Notebook
            jsonName: notebook
          - name: page_size
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: pageSize
          - name: page_token
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: pageToken
          - name: engine
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Engine
            jsonName: engine
          - name: board
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: board
          - name: order
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Order
            jsonName: order
      - name: ListCandidatesResponse
        field:
          - name: state
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.NotebookState
            jsonName: state
          - name: state_message
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: stateMessage
          - name: warnings
            number: 3
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: warnings
          - name: cut_short
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: cutShort
          - name: candidates
            number: 5
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: candidates
          - name: candidate_count
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Count
            jsonName: candidateCount
          - name: next_page_token
            number: 7
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: nextPageToken
          - name: engine
            number: 8
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Engine
            jsonName: engine
          - name: chances
            number: 9
            label: LABEL_REPEATED
            type: TYPE_DOUBLE
            jsonName: chances
          - name: state_phrases
            number: 10
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Phrase
            jsonName: statePhrases
          - name: plausible_count
            number: 11
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 0
            jsonName: plausibleCount
            proto3Optional: true
        oneofDecl:
          - name: _plausible_count
      - name: SuggestProbeRequest
        field:
          - name: notebook
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Notebook
            jsonName: notebook
          - name: strategy
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Strategy
            jsonName: strategy
          - name: limit
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: limit
          - name: engine
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Engine
            jsonName: engine
          - name: effort
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Effort
            jsonName: effort
          - name: include_parts
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: includeParts
      - name: SuggestProbeResponse
        field:
          - name: state
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.NotebookState
            jsonName: state
          - name: state_message
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: stateMessage
          - name: warnings
            number: 3
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: warnings
          - name: cut_short
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: cutShort
          - name: suggestions
            number: 5
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Suggestion
            jsonName: suggestions
          - name: candidate_count
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Count
            jsonName: candidateCount
          - name: proven_optimal
            number: 7
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: provenOptimal
          - name: engine
            number: 8
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Engine
            jsonName: engine
          - name: boards
            number: 9
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.BoardState
            jsonName: boards
          - name: state_phrases
            number: 10
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Phrase
            jsonName: statePhrases
          - name: plausible_count
            number: 11
            label: LABEL_OPTIONAL
            type: TYPE_INT64
            oneofIndex: 0
            jsonName: plausibleCount
            proto3Optional: true
        oneofDecl:
          - name: _plausible_count
      - name: CheckNotebookRequest
        field:
          - name: notebook
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Notebook
            jsonName: notebook
          - name: secret
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: secret
          - name: board
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: board
      - name: CheckNotebookResponse
        field:
          - name: state
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.NotebookState
            jsonName: state
          - name: state_message
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: stateMessage
          - name: warnings
            number: 3
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: warnings
          - name: cut_short
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: cutShort
          - name: verdict
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Verdict
            jsonName: verdict
          - name: witness
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: witness
          - name: unique
            number: 7
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            oneofIndex: 0
            jsonName: unique
            proto3Optional: true
          - name: conflict_rows
            number: 8
            label: LABEL_REPEATED
            type: TYPE_INT32
            jsonName: conflictRows
          - name: repairs
            number: 9
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Repair
            jsonName: repairs
          - name: mismatches
            number: 10
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Mismatch
            jsonName: mismatches
          - name: suspected_faults
            number: 11
            label: LABEL_REPEATED
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Fault
            jsonName: suspectedFaults
          - name: conflict_constraints
            number: 12
            label: LABEL_REPEATED
            type: TYPE_INT32
            jsonName: conflictConstraints
          - name: board
            number: 13
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: board
          - name: state_phrases
            number: 14
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Phrase
            jsonName: statePhrases
          - name: conflict_possible_secrets
            number: 15
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: conflictPossibleSecrets
        oneofDecl:
          - name: _unique
      - name: DeduceFactsRequest
        field:
          - name: notebook
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Notebook
            jsonName: notebook
          - name: explain
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: explain
          - name: board
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: board
      - name: DeduceFactsResponse
        field:
          - name: state
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.NotebookState
            jsonName: state
          - name: state_message
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: stateMessage
          - name: warnings
            number: 3
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: warnings
          - name: cut_short
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: cutShort
          - name: positions
            number: 5
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.PositionFacts
            jsonName: positions
          - name: symbols
            number: 6
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.SymbolFacts
            jsonName: symbols
          - name: candidate_count
            number: 7
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Count
            jsonName: candidateCount
          - name: steps
            number: 8
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Step
            jsonName: steps
          - name: state_phrases
            number: 9
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Phrase
            jsonName: statePhrases
      - name: ReviewNotebookRequest
        field:
          - name: notebook
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Notebook
            jsonName: notebook
          - name: effort
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Effort
            jsonName: effort
          - name: secret
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: secret
      - name: ReviewNotebookResponse
        field:
          - name: state
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.NotebookState
            jsonName: state
          - name: state_message
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: stateMessage
          - name: warnings
            number: 3
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: warnings
          - name: cut_short
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: cutShort
          - name: rows
            number: 5
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.RowReview
            jsonName: rows
          - name: state_phrases
            number: 6
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Phrase
            jsonName: statePhrases
          - name: expected_probes
            number: 7
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 0
            jsonName: expectedProbes
            proto3Optional: true
          - name: total_regret
            number: 8
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 1
            jsonName: totalRegret
            proto3Optional: true
          - name: total_luck
            number: 9
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 2
            jsonName: totalLuck
            proto3Optional: true
          - name: total_win_chance_lost
            number: 10
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 3
            jsonName: totalWinChanceLost
            proto3Optional: true
        oneofDecl:
          - name: _expected_probes
          - name: _total_regret
          - name: _total_luck
          - name: _total_win_chance_lost
      - name: BatchSuggestProbesRequest
        field:
          - name: requests
            number: 1
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.SuggestProbeRequest
            jsonName: requests
          - name: game
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Game
            jsonName: game
      - name: BatchSuggestProbesResponse
        field:
          - name: results
            number: 1
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.SuggestProbeResult
            jsonName: results
      - name: GeneratePuzzlesRequest
        field:
          - name: game
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Game
            jsonName: game
          - name: count
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: count
          - name: seed
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: seed
          - name: min_difficulty
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: minDifficulty
          - name: max_difficulty
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: maxDifficulty
      - name: GeneratePuzzlesResponse
        field:
          - name: puzzles
            number: 1
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Puzzle
            jsonName: puzzles
          - name: warnings
            number: 2
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: warnings
          - name: cut_short
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: cutShort
      - name: GradeProbesRequest
        field:
          - name: positions
            number: 1
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Position
            jsonName: positions
          - name: effort
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Effort
            jsonName: effort
          - name: game
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Game
            jsonName: game
      - name: GradeProbesResponse
        field:
          - name: results
            number: 1
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.GradeProbesResult
            jsonName: results
      - name: ReadNotebookRequest
        field:
          - name: notebook
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Notebook
            jsonName: notebook
          - name: text
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: text
      - name: ReadNotebookResponse
        field:
          - name: rules
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Rules
            jsonName: rules
          - name: symbols
            number: 2
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.SymbolNames
            jsonName: symbols
          - name: rows
            number: 3
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Row
            jsonName: rows
          - name: warnings
            number: 4
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: warnings
          - name: has_words
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: hasWords
          - name: feedback
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.FeedbackDescription
            jsonName: feedback
      - name: FeedbackDescription
        field:
          - name: summary
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: summary
          - name: separator
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: separator
          - name: marks
            number: 3
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.MarkDescription
            jsonName: marks
          - name: counts
            number: 4
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.CountDescription
            jsonName: counts
          - name: win
            number: 5
            label: LABEL_REPEATED
            type: TYPE_INT32
            jsonName: win
          - name: needs_won
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: needsWon
      - name: MarkDescription
        field:
          - name: name
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: name
          - name: text
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: text
          - name: meaning
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: meaning
          - name: mark
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Mark
            jsonName: mark
      - name: CountDescription
        field:
          - name: name
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: name
          - name: meaning
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: meaning
          - name: most
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: most
      - name: SymbolNames
        field:
          - name: name
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: name
          - name: aliases
            number: 2
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: aliases
      - name: PlayGameRequest
        field:
          - name: game
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Game
            jsonName: game
          - name: seed
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: seed
          - name: probes
            number: 3
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: probes
          - name: give_up
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: giveUp
      - name: PlayGameResponse
        field:
          - name: state
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.NotebookState
            jsonName: state
          - name: state_message
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: stateMessage
          - name: warnings
            number: 3
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: warnings
          - name: notebook
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Notebook
            jsonName: notebook
          - name: problem
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: problem
          - name: secrets
            number: 6
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: secrets
          - name: score
            number: 7
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 0
            jsonName: score
            proto3Optional: true
        oneofDecl:
          - name: _score
      - name: ExportModelRequest
        field:
          - name: notebook
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Notebook
            jsonName: notebook
          - name: board
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: board
      - name: ExportModelResponse
        field:
          - name: model
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_BYTES
            jsonName: model
          - name: position_variables
            number: 2
            label: LABEL_REPEATED
            type: TYPE_INT32
            jsonName: positionVariables
          - name: warnings
            number: 3
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: warnings
      - name: Code
        field:
          - name: text
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: text
          - name: symbols
            number: 2
            label: LABEL_REPEATED
            type: TYPE_INT32
            jsonName: symbols
      - name: Feedback
        field:
          - name: in_place
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 0
            jsonName: inPlace
            proto3Optional: true
          - name: elsewhere
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 1
            jsonName: elsewhere
            proto3Optional: true
          - name: marks
            number: 3
            label: LABEL_REPEATED
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Mark
            jsonName: marks
          - name: text
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: text
          - name: total
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 2
            jsonName: total
            proto3Optional: true
          - name: won
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            oneofIndex: 3
            jsonName: won
            proto3Optional: true
          - name: values
            number: 7
            label: LABEL_REPEATED
            type: TYPE_INT32
            jsonName: values
        oneofDecl:
          - name: _in_place
          - name: _elsewhere
          - name: _total
          - name: _won
      - name: Row
        field:
          - name: probe
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: probe
          - name: feedback
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Feedback
            jsonName: feedback
          - name: board_feedbacks
            number: 3
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Feedback
            jsonName: boardFeedbacks
          - name: text
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: text
      - name: Notebook
        field:
          - name: game
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Game
            jsonName: game
          - name: rows
            number: 2
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Row
            jsonName: rows
          - name: rejected_words
            number: 3
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: rejectedWords
          - name: known_words
            number: 4
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: knownWords
          - name: constraints
            number: 5
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: constraints
          - name: possible_secrets
            number: 6
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: possibleSecrets
      - name: Game
        field:
          - name: name
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: name
          - name: round
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: round
          - name: rules
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Rules
            jsonName: rules
      - name: Rules
        field:
          - name: length
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 0
            jsonName: length
            proto3Optional: true
          - name: alphabet_size
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 1
            jsonName: alphabetSize
            proto3Optional: true
          - name: alphabet
            number: 3
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: alphabet
          - name: feedback_kind
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.FeedbackKind
            jsonName: feedbackKind
          - name: distinct_secret_symbols
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            oneofIndex: 2
            jsonName: distinctSecretSymbols
            proto3Optional: true
          - name: distinct_probe_symbols
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            oneofIndex: 3
            jsonName: distinctProbeSymbols
            proto3Optional: true
          - name: probe_rule
            number: 7
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.ProbeRule
            jsonName: probeRule
          - name: max_probes
            number: 8
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 4
            jsonName: maxProbes
            proto3Optional: true
          - name: scoring
            number: 9
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Scoring
            jsonName: scoring
          - name: words
            number: 10
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.WordList
            jsonName: words
          - name: secret_constraints
            number: 11
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: secretConstraints
          - name: probe_constraints
            number: 12
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: probeConstraints
          - name: lies
            number: 13
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Lies
            jsonName: lies
          - name: boards
            number: 14
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 5
            jsonName: boards
            proto3Optional: true
          - name: ignore_accents
            number: 15
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            oneofIndex: 6
            jsonName: ignoreAccents
            proto3Optional: true
          - name: same_symbols
            number: 16
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: sameSymbols
          - name: custom_feedback
            number: 17
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.CustomFeedback
            jsonName: customFeedback
        oneofDecl:
          - name: _length
          - name: _alphabet_size
          - name: _distinct_secret_symbols
          - name: _distinct_probe_symbols
          - name: _max_probes
          - name: _boards
          - name: _ignore_accents
      - name: CustomFeedback
        field:
          - name: marks
            number: 1
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.FeedbackTerm
            jsonName: marks
          - name: counts
            number: 2
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.FeedbackTerm
            jsonName: counts
      - name: FeedbackTerm
        field:
          - name: name
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: name
          - name: when
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: when
      - name: Lies
        field:
          - name: max_wrong_rows
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 0
            jsonName: maxWrongRows
            proto3Optional: true
          - name: marks_per_row
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 1
            jsonName: marksPerRow
            proto3Optional: true
        oneofDecl:
          - name: _max_wrong_rows
          - name: _marks_per_row
      - name: Scoring
        field:
          - name: last_probe_points
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: lastProbePoints
          - name: points_per_spare_probe
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: pointsPerSpareProbe
          - name: loss_points_per_in_place
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: lossPointsPerInPlace
      - name: WordList
        field:
          - name: secrets
            number: 1
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: secrets
          - name: extra_probes
            number: 2
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: extraProbes
          - name: weights
            number: 3
            label: LABEL_REPEATED
            type: TYPE_DOUBLE
            jsonName: weights
          - name: text
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: text
      - name: GameInfo
        field:
          - name: name
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: name
          - name: description
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: description
          - name: rules
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Rules
            jsonName: rules
          - name: guesses_dictionary
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: guessesDictionary
          - name: random_first_probe
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: randomFirstProbe
          - name: first_rounds
            number: 6
            label: LABEL_REPEATED
            type: TYPE_INT32
            jsonName: firstRounds
          - name: digest
            number: 7
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: digest
      - name: Limits
        field:
          - name: max_length
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: maxLength
          - name: max_alphabet_size
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: maxAlphabetSize
          - name: max_rows
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: maxRows
          - name: max_words
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: maxWords
          - name: max_word_length
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: maxWordLength
          - name: max_suggestions
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: maxSuggestions
          - name: max_page_size
            number: 7
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: maxPageSize
          - name: max_message_bytes
            number: 8
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: maxMessageBytes
          - name: max_proof_work
            number: 9
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: maxProofWork
          - name: max_batch_size
            number: 10
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: maxBatchSize
      - name: Count
        field:
          - name: value
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            jsonName: value
          - name: precision
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Precision
            jsonName: precision
      - name: Suggestion
        field:
          - name: probe
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: probe
          - name: is_candidate
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: isCandidate
          - name: expected_probes
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 0
            jsonName: expectedProbes
            proto3Optional: true
          - name: expected_score
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 1
            jsonName: expectedScore
            proto3Optional: true
          - name: win_chance
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 2
            jsonName: winChance
            proto3Optional: true
          - name: worst_case_probes
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 3
            jsonName: worstCaseProbes
            proto3Optional: true
          - name: basis
            number: 7
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Basis
            jsonName: basis
          - name: largest_part
            number: 8
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Count
            jsonName: largestPart
          - name: entropy_bits
            number: 9
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 4
            jsonName: entropyBits
            proto3Optional: true
          - name: reason
            number: 10
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: reason
          - name: action
            number: 11
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: action
          - name: acceptance_chance
            number: 12
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 5
            jsonName: acceptanceChance
            proto3Optional: true
          - name: parts
            number: 13
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Part
            jsonName: parts
          - name: most_plausible_left
            number: 14
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 6
            jsonName: mostPlausibleLeft
            proto3Optional: true
        oneofDecl:
          - name: _expected_probes
          - name: _expected_score
          - name: _win_chance
          - name: _worst_case_probes
          - name: _entropy_bits
          - name: _acceptance_chance
          - name: _most_plausible_left
      - name: Part
        field:
          - name: feedback
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Feedback
            jsonName: feedback
          - name: count
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Count
            jsonName: count
          - name: board
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: board
          - name: chance
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 0
            jsonName: chance
            proto3Optional: true
          - name: plausible_count
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 1
            jsonName: plausibleCount
            proto3Optional: true
        oneofDecl:
          - name: _chance
          - name: _plausible_count
      - name: BoardState
        field:
          - name: state
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.NotebookState
            jsonName: state
          - name: candidate_count
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Count
            jsonName: candidateCount
          - name: plausible_count
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            oneofIndex: 0
            jsonName: plausibleCount
            proto3Optional: true
        oneofDecl:
          - name: _plausible_count
      - name: Repair
        field:
          - name: row
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: row
          - name: feedbacks
            number: 2
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Feedback
            jsonName: feedbacks
      - name: Mismatch
        field:
          - name: row
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: row
          - name: expected
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Feedback
            jsonName: expected
      - name: PositionFacts
        field:
          - name: position
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: position
          - name: possible
            number: 2
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Possibility
            jsonName: possible
      - name: Possibility
        field:
          - name: symbol
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: symbol
          - name: name
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: name
          - name: chance
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 0
            jsonName: chance
            proto3Optional: true
        oneofDecl:
          - name: _chance
      - name: SymbolFacts
        field:
          - name: symbol
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: symbol
          - name: name
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: name
          - name: min_count
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: minCount
          - name: max_count
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: maxCount
      - name: Step
        field:
          - name: rows
            number: 1
            label: LABEL_REPEATED
            type: TYPE_INT32
            jsonName: rows
          - name: constraints
            number: 2
            label: LABEL_REPEATED
            type: TYPE_INT32
            jsonName: constraints
          - name: ruled_out
            number: 3
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Cell
            jsonName: ruledOut
          - name: reason
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: reason
          - name: uses_possible_secrets
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: usesPossibleSecrets
      - name: Cell
        field:
          - name: position
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: position
          - name: symbol
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: symbol
          - name: name
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: name
      - name: Puzzle
        field:
          - name: notebook
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Notebook
            jsonName: notebook
          - name: secret
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: secret
          - name: difficulty
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: difficulty
      - name: RowReview
        field:
          - name: row
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: row
          - name: probe
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: probe
          - name: feedback
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Feedback
            jsonName: feedback
          - name: candidates_before
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Count
            jsonName: candidatesBefore
          - name: candidates_after
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Count
            jsonName: candidatesAfter
          - name: was_candidate
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: wasCandidate
          - name: bits_expected
            number: 7
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 0
            jsonName: bitsExpected
            proto3Optional: true
          - name: bits_gained
            number: 8
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 1
            jsonName: bitsGained
            proto3Optional: true
          - name: best_probe
            number: 9
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: bestProbe
          - name: regret
            number: 10
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 2
            jsonName: regret
            proto3Optional: true
          - name: win_chance_lost
            number: 11
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 3
            jsonName: winChanceLost
            proto3Optional: true
          - name: basis
            number: 12
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Basis
            jsonName: basis
          - name: legal
            number: 13
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            oneofIndex: 4
            jsonName: legal
            proto3Optional: true
          - name: problem
            number: 14
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: problem
          - name: board_feedbacks
            number: 15
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Feedback
            jsonName: boardFeedbacks
          - name: plausible_before
            number: 16
            label: LABEL_OPTIONAL
            type: TYPE_INT64
            oneofIndex: 5
            jsonName: plausibleBefore
            proto3Optional: true
          - name: plausible_after
            number: 17
            label: LABEL_OPTIONAL
            type: TYPE_INT64
            oneofIndex: 6
            jsonName: plausibleAfter
            proto3Optional: true
          - name: luck
            number: 18
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 7
            jsonName: luck
            proto3Optional: true
        oneofDecl:
          - name: _bits_expected
          - name: _bits_gained
          - name: _regret
          - name: _win_chance_lost
          - name: _legal
          - name: _plausible_before
          - name: _plausible_after
          - name: _luck
      - name: Position
        field:
          - name: notebook
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Notebook
            jsonName: notebook
          - name: probes
            number: 2
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: probes
          - name: replies
            number: 3
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: replies
      - name: GradeProbesResult
        field:
          - name: best_probe
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: bestProbe
          - name: grades
            number: 2
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.ProbeGrade
            jsonName: grades
          - name: error
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.RequestError
            jsonName: error
          - name: warnings
            number: 4
            label: LABEL_REPEATED
            type: TYPE_STRING
            jsonName: warnings
          - name: cut_short
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: cutShort
      - name: ProbeGrade
        field:
          - name: probe
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Code
            jsonName: probe
          - name: legal
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            oneofIndex: 0
            jsonName: legal
            proto3Optional: true
          - name: problem
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: problem
          - name: regret
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 1
            jsonName: regret
            proto3Optional: true
          - name: win_chance_lost
            number: 5
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 2
            jsonName: winChanceLost
            proto3Optional: true
          - name: bits_expected
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 3
            jsonName: bitsExpected
            proto3Optional: true
          - name: basis
            number: 7
            label: LABEL_OPTIONAL
            type: TYPE_ENUM
            typeName: .nextprobe.v1.Basis
            jsonName: basis
          - name: reward
            number: 8
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            jsonName: reward
        oneofDecl:
          - name: _legal
          - name: _regret
          - name: _win_chance_lost
          - name: _bits_expected
      - name: SuggestProbeResult
        field:
          - name: response
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.SuggestProbeResponse
            oneofIndex: 0
            jsonName: response
          - name: error
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.RequestError
            oneofIndex: 0
            jsonName: error
        oneofDecl:
          - name: outcome
      - name: RequestError
        field:
          - name: code
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_INT32
            jsonName: code
          - name: message
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: message
          - name: field
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: field
          - name: retry_after
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_DOUBLE
            oneofIndex: 0
            jsonName: retryAfter
            proto3Optional: true
          - name: phrases
            number: 5
            label: LABEL_REPEATED
            type: TYPE_MESSAGE
            typeName: .nextprobe.v1.Phrase
            jsonName: phrases
          - name: reason
            number: 6
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: reason
        oneofDecl:
          - name: _retry_after
      - name: Phrase
        field:
          - name: text
            number: 1
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: text
          - name: field
            number: 2
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: field
          - name: value
            number: 3
            label: LABEL_OPTIONAL
            type: TYPE_STRING
            jsonName: value
          - name: is_offer
            number: 4
            label: LABEL_OPTIONAL
            type: TYPE_BOOL
            jsonName: isOffer
    enumType:
      - name: Mark
        value:
          - name: MARK_UNSPECIFIED
            number: 0
          - name: MARK_CORRECT
            number: 1
          - name: MARK_PRESENT
            number: 2
          - name: MARK_ABSENT
            number: 3
          - name: MARK_UNKNOWN
            number: 4
      - name: FeedbackKind
        value:
          - name: FEEDBACK_KIND_UNSPECIFIED
            number: 0
          - name: FEEDBACK_KIND_COUNTS
            number: 1
          - name: FEEDBACK_KIND_IN_PLACE_ONLY
            number: 2
          - name: FEEDBACK_KIND_MARKS
            number: 3
          - name: FEEDBACK_KIND_TOTAL
            number: 4
          - name: FEEDBACK_KIND_CUSTOM
            number: 5
      - name: ProbeRule
        value:
          - name: PROBE_RULE_UNSPECIFIED
            number: 0
          - name: PROBE_RULE_ANY
            number: 1
          - name: PROBE_RULE_REUSE_HINTS
            number: 2
          - name: PROBE_RULE_CONSISTENT
            number: 3
      - name: NotebookState
        value:
          - name: NOTEBOOK_STATE_UNSPECIFIED
            number: 0
          - name: NOTEBOOK_STATE_CONTRADICTORY
            number: 1
          - name: NOTEBOOK_STATE_SOLVED
            number: 2
          - name: NOTEBOOK_STATE_UNDECIDED
            number: 3
          - name: NOTEBOOK_STATE_OUT_OF_PROBES
            number: 4
          - name: NOTEBOOK_STATE_NOT_IN_WORD_LIST
            number: 5
          - name: NOTEBOOK_STATE_OPEN
            number: 6
      - name: Engine
        value:
          - name: ENGINE_UNSPECIFIED
            number: 0
          - name: ENGINE_CP_SAT
            number: 1
          - name: ENGINE_TABLE
            number: 2
          - name: ENGINE_SAMPLE
            number: 3
      - name: Order
        value:
          - name: ORDER_UNSPECIFIED
            number: 0
          - name: ORDER_LEXICOGRAPHIC
            number: 1
          - name: ORDER_LIKELIEST
            number: 2
      - name: Precision
        value:
          - name: PRECISION_UNSPECIFIED
            number: 0
          - name: PRECISION_EXACT
            number: 1
          - name: PRECISION_ESTIMATE
            number: 2
          - name: PRECISION_AT_LEAST
            number: 3
      - name: Strategy
        value:
          - name: STRATEGY_UNSPECIFIED
            number: 0
          - name: STRATEGY_BEST_SCORE
            number: 1
          - name: STRATEGY_FEWEST_WORST_CASE
            number: 2
          - name: STRATEGY_KNUTH
            number: 3
          - name: STRATEGY_ENTROPY
            number: 4
          - name: STRATEGY_MOST_PARTS
            number: 5
          - name: STRATEGY_EXPECTED_SIZE
            number: 6
      - name: Effort
        value:
          - name: EFFORT_UNSPECIFIED
            number: 0
          - name: EFFORT_QUICK
            number: 1
          - name: EFFORT_NORMAL
            number: 2
          - name: EFFORT_PROVE
            number: 3
      - name: Basis
        value:
          - name: BASIS_UNSPECIFIED
            number: 0
          - name: BASIS_OPTIMAL
            number: 1
          - name: BASIS_ACHIEVABLE
            number: 2
          - name: BASIS_ESTIMATE
            number: 3
      - name: Verdict
        value:
          - name: VERDICT_UNSPECIFIED
            number: 0
          - name: VERDICT_VALID
            number: 1
          - name: VERDICT_INVALID
            number: 2
          - name: VERDICT_UNDECIDED
            number: 3
      - name: Fault
        value:
          - name: FAULT_UNSPECIFIED
            number: 0
          - name: FAULT_DUPLICATES_OVERCOUNTED
            number: 1
          - name: FAULT_PRESENT_BEFORE_CORRECT
            number: 2
          - name: FAULT_COUNTS_SWAPPED
            number: 3
          - name: FAULT_ELSEWHERE_INCLUDES_IN_PLACE
            number: 4
          - name: FAULT_PRESENT_ON_LAST_COPY
            number: 5
          - name: FAULT_SYMBOL_COUNTED_ONCE
            number: 6
          - name: FAULT_MARKER_IS_A_SYMBOL
            number: 7
    service:
      - name: SolverService
        method:
          - name: ListGames
            inputType: .nextprobe.v1.ListGamesRequest
            outputType: .nextprobe.v1.ListGamesResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
          - name: ComputeFeedback
            inputType: .nextprobe.v1.ComputeFeedbackRequest
            outputType: .nextprobe.v1.ComputeFeedbackResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
          - name: ListCandidates
            inputType: .nextprobe.v1.ListCandidatesRequest
            outputType: .nextprobe.v1.ListCandidatesResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
          - name: SuggestProbe
            inputType: .nextprobe.v1.SuggestProbeRequest
            outputType: .nextprobe.v1.SuggestProbeResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
          - name: CheckNotebook
            inputType: .nextprobe.v1.CheckNotebookRequest
            outputType: .nextprobe.v1.CheckNotebookResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
          - name: DeduceFacts
            inputType: .nextprobe.v1.DeduceFactsRequest
            outputType: .nextprobe.v1.DeduceFactsResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
          - name: ReviewNotebook
            inputType: .nextprobe.v1.ReviewNotebookRequest
            outputType: .nextprobe.v1.ReviewNotebookResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
          - name: BatchSuggestProbes
            inputType: .nextprobe.v1.BatchSuggestProbesRequest
            outputType: .nextprobe.v1.BatchSuggestProbesResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
          - name: GeneratePuzzles
            inputType: .nextprobe.v1.GeneratePuzzlesRequest
            outputType: .nextprobe.v1.GeneratePuzzlesResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
          - name: GradeProbes
            inputType: .nextprobe.v1.GradeProbesRequest
            outputType: .nextprobe.v1.GradeProbesResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
          - name: ReadNotebook
            inputType: .nextprobe.v1.ReadNotebookRequest
            outputType: .nextprobe.v1.ReadNotebookResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
          - name: PlayGame
            inputType: .nextprobe.v1.PlayGameRequest
            outputType: .nextprobe.v1.PlayGameResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
          - name: ExportModel
            inputType: .nextprobe.v1.ExportModelRequest
            outputType: .nextprobe.v1.ExportModelResponse
            options:
              idempotencyLevel: NO_SIDE_EFFECTS
    options:
      javaPackage: nextprobe.v1
      javaOuterClassname: SolverProto
      javaMultipleFiles: true
      goPackage: nextprobe/v1;nextprobev1
    syntax: proto3
    bufExtension:
      isImport: false
      isSyntaxUnspecified: false
