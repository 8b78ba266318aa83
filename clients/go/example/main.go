// Plays a whole game. Arguments: ADDRESS GAME SECRET
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"nextprobe"
	pb "nextprobe/v1"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("arguments: ADDRESS GAME SECRET")
	}
	client, err := nextprobe.NewClient(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	ctx, secret := context.Background(), &pb.Code{Text: os.Args[3]}
	notebook := &pb.Notebook{Game: &pb.Game{Name: os.Args[2]}}
	for {
		advice, err := client.SuggestProbe(ctx, &pb.SuggestProbeRequest{Notebook: notebook})
		if err != nil {
			log.Fatal(err)
		}
		if len(advice.Suggestions) == 0 {
			fmt.Println(advice.StateMessage)
			return
		}
		probe := advice.Suggestions[0].Probe

		// This call stands in for your game.
		answer, err := client.ComputeFeedback(ctx,
			&pb.ComputeFeedbackRequest{Game: notebook.Game, Secret: secret, Probe: probe})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(probe.Text, answer.Feedback.Text)
		notebook.Rows = append(notebook.Rows, nextprobe.Row(probe.Text, answer.Feedback.Text))
	}
}
