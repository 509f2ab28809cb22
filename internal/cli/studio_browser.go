package cli

import (
	"fmt"
	"io"
	"os/exec"
	"runtime"
)

// openBrowser asks the desktop to show url.
func openBrowser(url string, stderr io.Writer) {
	var opener *exec.Cmd
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", url)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	default:
		opener = exec.Command("xdg-open", url)
	}
	if opener.Run() != nil {
		fmt.Fprintln(stderr, "No browser opened; paste the address into one.")
	}
}
