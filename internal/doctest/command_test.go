//go:build unix

package doctest

import (
	"bufio"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote/internal/cli"
)

// asCommand makes the test binary act as a mote that cuts its work short.
const asCommand = "MOTE_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) == "" {
		os.Exit(m.Run())
	}
	os.Args = append(os.Args[:1], brief(os.Args[1:])...)
	os.Exit(cli.Main())
}

var rangeFromOne = regexp.MustCompile(`\b1\.\.\d+`)

// brief changes a command line as little as makes it quick. Of a flag given twice, the last counts.
func brief(args []string) []string {
	if len(args) == 0 {
		args = []string{"studio"}
	}
	switch {
	case slices.Contains(args, "--help"):
	case args[0] == "studio":
		exitAfterFirstLine()
		args = append(args, "--no-open", "--addr=127.0.0.1:0")
	case args[0] == "run" || args[0] == "render" || args[0] == "sweep":
		for i, arg := range args {
			args[i] = rangeFromOne.ReplaceAllString(arg, "1..4")
		}
		if args[0] == "render" {
			args = append(args, "--size=64x36")
		}
		if slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--duration") }) {
			return append(args, "--duration=0.04")
		}
		args = append(args, "--steps=2")
	}
	return args
}

// exitAfterFirstLine ends the studio once it has printed its address.
func exitAfterFirstLine() {
	printed, stdout, err := os.Pipe()
	if err != nil {
		panic(err)
	}
	os.Stdout = stdout
	go func() {
		if line, _ := bufio.NewReader(printed).ReadString('\n'); strings.HasPrefix(line, "http://") {
			os.Exit(0)
		}
		os.Exit(1)
	}()
}
