//go:build linux

package filedialog

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
)

// busConfig has no services, so a portal that is installed is never started.
const busConfig = `<busconfig><type>session</type><listen>unix:dir=DIR</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`

// startBus gives the test a session bus of its own.
func startBus(t *testing.T) {
	if _, err := exec.LookPath("dbus-daemon"); err != nil && os.Getenv("STEPSCOPE_REQUIRE_WINDOW_TESTS") == "" {
		t.Skip(err)
	}
	config := filepath.Join(t.TempDir(), "bus.conf")
	must(t, os.WriteFile(config, []byte(strings.Replace(busConfig, "DIR", os.TempDir(), 1)), 0o666))
	daemon := exec.Command("dbus-daemon", "--config-file", config, "--print-address")
	out, err := daemon.StdoutPipe()
	must(t, err)
	must(t, daemon.Start())
	t.Cleanup(func() {
		_ = daemon.Process.Signal(os.Interrupt)
		_ = daemon.Wait()
	})
	address, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// portal answers with the next response that it is given.
type portal struct {
	bus       *dbus.Conn
	responses chan response
}

type response struct {
	code uint32
	uris []string
}

func (p portal) OpenFile(_, _ string, _ map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
	const handle, another = portalPath + "/request/ours", portalPath + "/request/another"
	r := <-p.responses
	_ = p.bus.Emit(another, request+".Response", chosen, map[string]dbus.Variant{"uris": dbus.MakeVariant([]string{"file:///another"})})
	_ = p.bus.Emit(handle, request+".Response", r.code, map[string]dbus.Variant{"uris": dbus.MakeVariant(r.uris)})
	return handle, nil
}

func TestThePortalsAnswerArrivesInItsOwnTime(t *testing.T) {
	startBus(t)
	if answer := <-Ask("Open"); answer.Err == nil {
		t.Errorf("with no portal the answer is %+v", answer)
	}

	bus, err := dbus.ConnectSessionBus()
	must(t, err)
	defer bus.Close()
	p := portal{bus, make(chan response)}
	must(t, bus.Export(p, portalPath, fileChooser))
	_, err = bus.RequestName(portalName, 0)
	must(t, err)

	for _, c := range []struct {
		response
		path  string
		fails bool
	}{
		{response{chosen, []string{"file:///games/c++/a%20b%23%D0%B6.csv"}}, "/games/c++/a b#ж.csv", false},
		{response{cancelled, nil}, "", false},
		{response{2, nil}, "", true},
		{response{chosen, nil}, "", true},
	} {
		answers := Ask("Open")
		p.responses <- c.response // only once Ask has returned
		if answer := <-answers; answer.Path != c.path || (answer.Err != nil) != c.fails {
			t.Errorf("%+v gives %+v", c.response, answer)
		}
	}
}
