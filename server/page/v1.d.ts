// The types of the page's requests and responses, from the TypeScript client's generated messages.

import type * as pb from "../../clients/typescript/src/generated/nextprobe/v1/solver.js";

/** A message as JSON, in which an enum is the name of its value. */
type Json<T> = T extends string ? `${T}` : T extends object ? { [K in keyof T]: Json<T[K]> } : T;

declare global {
  namespace v1 {
    /** A request may leave out any field. */
    type Given<T> = T extends (infer Item)[]
      ? Given<Item>[]
      : T extends object
        ? { [K in keyof T]?: Given<T[K]> }
        : T;

    interface Rpcs {
      CheckNotebook: Json<[pb.CheckNotebookRequest, pb.CheckNotebookResponse]>;
      DeduceFacts: Json<[pb.DeduceFactsRequest, pb.DeduceFactsResponse]>;
      GeneratePuzzles: Json<[pb.GeneratePuzzlesRequest, pb.GeneratePuzzlesResponse]>;
      ListCandidates: Json<[pb.ListCandidatesRequest, pb.ListCandidatesResponse]>;
      ListGames: Json<[pb.ListGamesRequest, pb.ListGamesResponse]>;
      PlayGame: Json<[pb.PlayGameRequest, pb.PlayGameResponse]>;
      ReadNotebook: Json<[pb.ReadNotebookRequest, pb.ReadNotebookResponse]>;
      ReviewNotebook: Json<[pb.ReviewNotebookRequest, pb.ReviewNotebookResponse]>;
      SuggestProbe: Json<[pb.SuggestProbeRequest, pb.SuggestProbeResponse]>;
    }

    type CheckNotebookResponse = Json<pb.CheckNotebookResponse>;
    type Code = Json<pb.Code>;
    type Count = Json<pb.Count>;
    type DeduceFactsResponse = Json<pb.DeduceFactsResponse>;
    type Feedback = Json<pb.Feedback>;
    type FeedbackDescription = Json<pb.FeedbackDescription>;
    type Game = Json<pb.Game>;
    type GameInfo = Json<pb.GameInfo>;
    type Mark = Json<pb.Mark>;
    type Notebook = Json<pb.Notebook>;
    type Part = Json<pb.Part>;
    type Phrase = Json<pb.Phrase>;
    type PlayGameResponse = Json<pb.PlayGameResponse>;
    type Possibility = Json<pb.Possibility>;
    type Puzzle = Json<pb.Puzzle>;
    type Row = Json<pb.Row>;
    type RowReview = Json<pb.RowReview>;
    type ReviewNotebookResponse = Json<pb.ReviewNotebookResponse>;
    type ListCandidatesResponse = Json<pb.ListCandidatesResponse>;
    type Rules = Json<pb.Rules>;
    type SuggestProbeResponse = Json<pb.SuggestProbeResponse>;
    type Suggestion = Json<pb.Suggestion>;
    type SymbolNames = Json<pb.SymbolNames>;
  }
}
