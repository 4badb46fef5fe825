package main

import (
	"encoding/json"
	"os"

	"bed-down/internal/config"
	"bed-down/internal/fault"
	"bed-down/internal/report"
)

type reportCommand struct {
	Session  string `xor:"source" placeholder:"FILE" help:"A transcript. Prints one object."`
	Squadron string `xor:"source" placeholder:"DIR" help:"A session's folder. Prints an array: Flagship, then each subagent."`
	File     string `xor:"source" placeholder:"TEXT" help:"A text file, estimated at four characters to a token."`
	Ship     string `placeholder:"NAME" help:"The name in the report. By default, the session's or the file's."`
	Limit    string `placeholder:"N" default:"200000" help:"The ceiling in tokens. By default, 200000."`
	Output   string `placeholder:"FILE" help:"Write the report there instead of printing it."`
}

func (c *reportCommand) Run() error {
	limit, err := config.ParseTokens("--limit", c.Limit)
	if err != nil {
		return err
	}
	reports := make([]report.Damage, 1)
	var document any = &reports[0]
	switch {
	case c.Session != "":
		reports[0], err = report.Session(c.Session, c.Ship, limit)
	case c.File != "":
		reports[0], err = report.Estimate(c.File, c.Ship, limit)
	case c.Squadron != "":
		reports, err = report.Squadron(c.Squadron, limit)
		document = reports
	default:
		err = fault.Usage("nothing to report on").Advise("give --session FILE, --squadron DIR or --file TEXT")
	}
	if err != nil {
		return err
	}
	encoded, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	if encoded = append(encoded, '\n'); c.Output != "" {
		return report.Save(c.Output, encoded, reports)
	}
	_, err = os.Stdout.Write(encoded)
	return err
}
