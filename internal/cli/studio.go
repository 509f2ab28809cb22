package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/internal/studio"
	"github.com/mote-engine/mote/internal/studio/scenefile"
	"github.com/mote-engine/mote/scene"
)

const loopback = "127.0.0.1"

type studioFlags struct {
	addr   string
	noOpen bool
}

func newStudioCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "studio [SCENE]",
		Short: "Play with scenes, edit them and learn, in the browser",
		Long: "Opens the studio in your browser, and prints its address. It runs until Ctrl-C.\n" +
			"Given a file, it reloads whenever an editor saves that file, and the page can save it too.",
		Example: `  mote studio              # the gallery and the lessons
  mote studio gas          # start on a built-in scene
  mote studio my.yaml      # work on your own`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeScene,
	}
	runsStudio(cmd)
	return cmd
}

// runsStudio gives a command the studio's flags and action.
func runsStudio(cmd *cobra.Command) {
	var f studioFlags
	cmd.Flags().StringVar(&f.addr, "addr", loopback+":0", "listen on `HOST:PORT`; port 0 picks a free one")
	cmd.Flags().BoolVar(&f.noOpen, "no-open", false, "print the address without opening a browser")
	cmd.RunE = f.run
}

func (f *studioFlags) run(cmd *cobra.Command, args []string) error {
	host, port, err := splitAddress(f.addr)
	if err != nil {
		return err
	}
	server := &studio.Server{Names: []string{host}}
	if len(args) > 0 {
		if err := chooseScene(server, args[0]); err != nil {
			return badInput(err)
		}
	}
	if server.File != nil {
		defer func() { _ = server.File.Close() }()
		noteImport(cmd, args[0], server.File.Notes())
		warnOfImport(cmd, args[0], server.File.Warnings())
	}
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", net.JoinHostPort(host, port))
	if err != nil {
		return fmt.Errorf("%w; choose another --addr, or port 0 for a free one", err)
	}
	if own, err := os.Hostname(); err == nil && !studio.IsLoopback(listener.Addr()) {
		server.Names = append(server.Names, own, own+".local")
	}
	url := announce(cmd.OutOrStdout(), cmd.ErrOrStderr(), listener.Addr().(*net.TCPAddr))
	if !f.noOpen {
		go openBrowser(url, cmd.ErrOrStderr())
	}
	if err := server.Serve(cmd.Context(), listener); err != nil {
		return err
	}
	return errInterrupted
}

// splitAddress reads --addr. Without a host it means loopback, not every interface.
func splitAddress(addr string) (host, port string, err error) {
	host, port, err = net.SplitHostPort(addr)
	if _, notPort := strconv.ParseUint(port, 10, 16); errors.Join(err, notPort) != nil {
		return "", "", badInputf("--addr: %q is not HOST:PORT; write it like %s:8080", addr, loopback)
	}
	return cmp.Or(host, loopback), port, nil
}

// chooseScene has the server start on a file, even one with faults, or else on a built-in scene.
func chooseScene(server *studio.Server, name string) (err error) {
	if info, statErr := os.Stat(name); statErr == nil && !info.IsDir() {
		server.File, err = scenefile.Open(name)
		return err
	}
	_, err = scene.Load(name)
	server.Start = name
	return err
}

// announce prints the studio's URL, alone on stdout, and returns it.
func announce(stdout, stderr io.Writer, address *net.TCPAddr) string {
	shown := *address
	if shown.IP.IsUnspecified() {
		shown.IP = net.ParseIP(loopback)
	}
	url := "http://" + shown.String() + "/"
	if !studio.IsLoopback(address) {
		fmt.Fprintf(stderr, "mote: warning: listening on %s, with no password: anyone who can reach it can use this machine's "+
			"processors, overwrite the opened scene, and read from the files under its folder\n", address)
	}
	fmt.Fprintln(stdout, url)
	fmt.Fprintln(stderr, "The studio is running. Press Ctrl-C to stop it.")
	return url
}
