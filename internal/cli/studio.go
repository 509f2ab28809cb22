package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/internal/studio"
	"github.com/mote-engine/mote/internal/studio/scenefile"
	"github.com/mote-engine/mote/scene"
)

const (
	loopback = "127.0.0.1"
	// A browser keeps drafts by address, so the studio comes back on the same port whenever it can.
	usualPort, usualPorts = 6683, 10
)

type studioFlags struct {
	addr   string
	noOpen bool
}

func newStudioCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "studio [SCENE]",
		Short: "Play with scenes, edit them and learn, in the browser",
		Long: "Opens the studio in your browser, and prints its address. It runs until Ctrl-C.\n" +
			"Given a file, it reloads whenever an editor saves that file, and the page can save it too.\n" +
			"A .yaml file that does not exist yet starts as a blank scene, and Save creates it.",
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
	cmd.Flags().StringVar(&f.addr, "addr", "", fmt.Sprintf("listen on `HOST:PORT`; port 0 picks a free one (default: %s:%d, or the next that is free)", loopback, usualPort))
	cmd.Flags().BoolVar(&f.noOpen, "no-open", false, "print the address without opening a browser")
	cmd.RunE = f.run
}

func (f *studioFlags) run(cmd *cobra.Command, args []string) error {
	host, ports, err := splitAddress(f.addr)
	if err != nil {
		return err
	}
	server := &studio.Server{Names: []string{host}}
	if len(args) > 0 {
		file, err := openScene(args[0])
		if err != nil {
			return badInput(err)
		}
		if file == nil {
			server.Start = args[0]
		} else {
			defer func() { _ = file.Close() }()
			server.File = file
			noteImport(cmd, args[0], file.Notes())
			warnOfImport(cmd, args[0], file.Warnings())
		}
	}
	listener, err := listen(cmd, host, ports)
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

// listen takes the first of some ports that is free.
func listen(cmd *cobra.Command, host string, ports []string) (listener net.Listener, err error) {
	for i, port := range ports {
		listener, err = new(net.ListenConfig).Listen(cmd.Context(), "tcp", net.JoinHostPort(host, port))
		if err != nil {
			continue
		}
		if i > 0 {
			cmd.PrintErrf("mote: port %s is taken. Drafts made in this studio are kept apart: use --addr %s to find them again.\n", ports[0], listener.Addr())
		}
		break
	}
	return listener, err
}

// splitAddress reads --addr, and returns the ports to try. Without a host it means loopback, not every interface.
func splitAddress(addr string) (host string, ports []string, err error) {
	if addr == "" {
		for i := range usualPorts {
			ports = append(ports, strconv.Itoa(usualPort+i))
		}
		return loopback, append(ports, "0"), nil
	}
	host, port, err := net.SplitHostPort(addr)
	if _, notPort := strconv.ParseUint(port, 10, 16); errors.Join(err, notPort) != nil {
		return "", nil, badInputf("--addr: %q is not HOST:PORT; write it like %s:8080", addr, loopback)
	}
	return cmp.Or(host, loopback), []string{port}, nil
}

// openScene opens a file, even one that has faults or is yet to be made. It returns nil for a built-in scene.
func openScene(name string) (*scenefile.File, error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() || errors.Is(err, fs.ErrNotExist) && scenefile.CanCreate(name) {
		return scenefile.Open(name)
	}
	_, err := scene.Load(name)
	return nil, err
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
			"processors, overwrite the opened scene, and read from and add to the files under its folder\n", address)
	}
	fmt.Fprintln(stdout, url)
	fmt.Fprintln(stderr, "The studio is running. Press Ctrl-C to stop it.")
	return url
}
