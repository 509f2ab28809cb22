//go:build !unix && !windows

package encode

import "os/exec"

func shieldFromCtrlC(*exec.Cmd) {}
