package encode

import (
	"os/exec"
	"syscall"
)

// shieldFromCtrlC keeps the console's signal from a child, which must live to finish its file.
func shieldFromCtrlC(child *exec.Cmd) {
	child.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
