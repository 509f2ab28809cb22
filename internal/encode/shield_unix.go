//go:build unix

package encode

import (
	"os/exec"
	"syscall"
)

// shieldFromCtrlC keeps the terminal's signal from a child, which must live to finish its file.
func shieldFromCtrlC(child *exec.Cmd) { child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
