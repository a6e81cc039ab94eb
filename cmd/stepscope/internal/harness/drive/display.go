//go:build linux

// Package drive works the built window as a user would, with xdotool on a
// display of its own, and watches it through --csv and its screen log.
package drive

import (
	"bufio"
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// Patience is how long anything may take before it counts as a hang. It is
// generous, so that a busy machine is slow rather than wrong.
const Patience = 40 * time.Second

// Available returns an error that names a program which is needed and missing.
func Available() error {
	for _, program := range []string{"Xvfb", "xdotool", "xclip"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%s is not installed; scripts/test installs it", program)
		}
	}
	return nil
}

// Display is an X server with no window manager.
type Display struct {
	name   string
	server *exec.Cmd
}

// OpenDisplay starts a server on the first free display.
func OpenDisplay(size image.Point) (*Display, error) {
	server := child(context.Background(), "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
		"-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y))
	var complaints strings.Builder
	server.Stderr = &complaints
	out, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	d := &Display{name: ":" + strings.TrimSpace(number), server: server}
	if err != nil {
		d.Close()
		return nil, fmt.Errorf("the X server did not start: %s", &complaints)
	}
	return d, nil
}

// Close stops the server.
func (d *Display) Close() {
	// Xvfb can sleep through a signal that comes just as a client leaves.
	go func() {
		for d.server.Process.Signal(syscall.SIGTERM) == nil {
			time.Sleep(100 * time.Millisecond)
		}
	}()
	_ = d.server.Wait()
}

// Run runs an X client, such as xdotool, and returns what it printed.
func (d *Display) Run(program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	client := child(ctx, program, args...)
	client.Env = []string{"DISPLAY=" + d.name, "LC_ALL=C.UTF-8"}
	out, err := client.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s %q: %w: %s", program, args, err, out)
	}
	return strings.TrimSpace(string(out)), nil
}

// Environment keeps a program away from the user's desktop and files: home is
// the only folder that it is told of. A nil display is no display.
func (d *Display) Environment(home string) []string {
	env := []string{
		"HOME=" + home, "XDG_RUNTIME_DIR=" + home, "TMPDIR=" + home, "LC_ALL=C.UTF-8",
		"LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH"),
		"DBUS_SESSION_BUS_ADDRESS=disabled:", "MESA_SHADER_CACHE_DISABLE=true",
	}
	// Under another name, Mesa's software GL is drawn to as a graphics card is.
	if name, set := os.LookupEnv("force_gl_renderer"); set {
		env = append(env, "force_gl_renderer="+name)
	}
	if d != nil {
		env = append(env, "DISPLAY="+d.name)
	}
	return env
}

// child is a command that does not outlive this process, however that ends.
func child(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}
