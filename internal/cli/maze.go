package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/internal/format/filekind"
	"github.com/mote-engine/mote/internal/format/mazetext"
	"github.com/mote-engine/mote/internal/mazeview"
	"github.com/mote-engine/mote/maze"
)

type mazeFlags struct {
	method, start, goal, output string
	json                        bool
}

func newMazeCommand() *cobra.Command {
	var f mazeFlags
	cmd := &cobra.Command{
		Use:   "maze [FILE]",
		Short: "Find the way through a maze",
		Long: "Search a maze, and show the way through. FILE holds rows of 0 (open) and 1 (wall),\n" +
			"rows of # with dots or spaces, a micromouse drawing or a Moving AI map. S and G mark\n" +
			"the start and the goal; without them, they are the first and last open cells.\n" +
			"With no FILE, search a small built-in maze; with -, read standard input.",
		Example: `  mote maze
  mote maze my.txt --method bfs --json
  mote maze my.txt --start 1,1 --goal 8,8 -o search.gif`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return fmt.Errorf("maze takes one FILE, not %d", len(args))
			}
			return nil
		},
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.method, "method", "dfs", "search by `METHOD`: dfs (depth first) or bfs (breadth first, for a shortest path)")
	flags.StringVar(&f.start, "start", "", "start at `ROW,COL`, counted from 0 at the top left")
	flags.StringVar(&f.goal, "goal", "", "end at `ROW,COL`")
	flags.BoolVar(&f.json, "json", false, "print the result as one JSON object")
	flags.StringVarP(&f.output, "out", "o", "", "draw to `FILE`: .png for the result, .gif for the search")
	completeFlags(cmd, completers{"method": words("dfs", "bfs"), "out": filesOf(".png", ".gif")})
	return cmd
}

func (f *mazeFlags) run(cmd *cobra.Command, args []string) error {
	method := maze.Method(strings.ToLower(f.method))
	if method != maze.DepthFirst && method != maze.BreadthFirst {
		return badInputf("--method: %q is unknown; use dfs or bfs", f.method)
	}
	if cmd.Flags().Changed("out") && !isPNG(f.output) && !isGIF(f.output) {
		return badInputf("-o: cannot tell the format of %q; end its name in .png or .gif", f.output)
	}
	m, err := interruptible(cmd.Context(), func() (*maze.Maze, error) { return loadMaze(cmd, args) })
	if err != nil {
		return err
	}
	setGoal := func(c maze.Cell) error { return m.SetGoal(c) }
	if err := errors.Join(setCell(cmd, "start", f.start, m.SetStart), setCell(cmd, "goal", f.goal, setGoal)); err != nil {
		return err
	}
	search, err := m.Search(method)
	if err != nil {
		return err
	}
	search.Run()
	if f.output != "" {
		if err := drawMaze(cmd, f.output, m, method, search); err != nil {
			return err
		}
	}
	out := bufio.NewWriter(cmd.OutOrStdout()) // it keeps its first error for Flush
	if f.json {
		printMazeJSON(out, search)
	} else {
		printMaze(out, m, method, search, f.output == "")
	}
	return out.Flush()
}

func loadMaze(cmd *cobra.Command, args []string) (*maze.Maze, error) {
	if len(args) == 0 {
		return maze.Default(), nil
	}
	name, in := "standard input", cmd.InOrStdin()
	if args[0] != "-" {
		name = args[0]
		file, err := os.Open(name)
		if err != nil {
			return nil, mazeError(name, err)
		}
		defer file.Close() //nolint:errcheck // it was only read
		in = file
	}
	buffered := bufio.NewReaderSize(in, filekind.HeadSize)
	head, _ := buffered.Peek(filekind.HeadSize)
	kind := filekind.Of(name, head)
	m, err := maze.Read(buffered)
	if err != nil && kind != filekind.Maze && kind != filekind.Unknown {
		return nil, badInputf("%s: %s", name, kind.Advice())
	}
	if err != nil {
		return nil, mazeError(name, err)
	}
	for _, warning := range m.Warnings() {
		cmd.PrintErrf("mote: warning: %s: %s\n", printable(name), warning)
	}
	return m, nil
}

func mazeError(name string, err error) error {
	if fault, ok := errors.AsType[*mazetext.Error](err); ok {
		return badInputf("%s:%d: %s", name, fault.Line, fault.Problem)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // the message names the file already
	}
	return badInputf("%s: %w", name, err)
}

var cellPattern = regexp.MustCompile(`^[\s(\[]*(-?\d{1,9})\s*,\s*(-?\d{1,9})[\s)\]]*$`)

// setCell passes the cell that a flag names, if it was given, to set.
func setCell(cmd *cobra.Command, flag, text string, set func(maze.Cell) error) error {
	if !cmd.Flags().Changed(flag) {
		return nil
	}
	parts := cellPattern.FindStringSubmatch(text)
	if parts == nil {
		return badInputf("--%s: %q is not a cell; give its row and column, as in 1,8", flag, text)
	}
	row, _ := strconv.Atoi(parts[1]) // nine digits always fit
	col, _ := strconv.Atoi(parts[2])
	if err := set(maze.Cell{Row: row, Col: col}); err != nil {
		return badInputf("--%s: %w", flag, err)
	}
	return nil
}

func printMazeJSON(out io.Writer, search *maze.Search) {
	fmt.Fprintf(out, `{"found": %t, "path": [`, search.Found())
	separator := ""
	for _, c := range search.Path() {
		fmt.Fprintf(out, "%s[%d, %d]", separator, c.Row, c.Col)
		separator = ", "
	}
	fmt.Fprintf(out, "], \"visited\": %d}\n", search.Visited())
}

func printMaze(out io.Writer, m *maze.Maze, method maze.Method, search *maze.Search, sketch bool) {
	const mostColumns, mostRows = 160, 200 // of a wide terminal, and of a few screens
	if rows, cols := m.Size(); sketch {
		text := ""
		if rows <= mostRows {
			text = mazeview.Text(m, search, mostColumns)
		}
		if text == "" {
			text = fmt.Sprintf("The maze has %d rows of %d cells, too many to show here; draw it with -o maze.png.\n", rows, cols)
		}
		fmt.Fprintln(out, text)
	}
	name := "Depth-first"
	if method == maze.BreadthFirst {
		name = "Breadth-first"
	}
	if search.Found() {
		fmt.Fprintf(out, "%s search found a path of %s from %v to %v", name, counted(len(search.Path())-1, "move"), m.Start(), search.Current())
	} else {
		fmt.Fprintf(out, "%s search found no way through from %v", name, m.Start())
	}
	fmt.Fprintf(out, ", and visited %s.\n", counted(search.Visited(), "cell"))
}
