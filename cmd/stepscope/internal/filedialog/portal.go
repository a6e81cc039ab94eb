//go:build !windows && !darwin

package filedialog

import (
	"errors"
	"net/url"
	"os"

	"github.com/godbus/dbus/v5"
)

// The XDG desktop portal shows each desktop's own dialog, and unlike a toolkit
// it is no library that the program would need in order to start.
const (
	portalName  = "org.freedesktop.portal.Desktop"
	portalPath  = "/org/freedesktop/portal/desktop"
	fileChooser = "org.freedesktop.portal.FileChooser"
	request     = "org.freedesktop.portal.Request"
)

// The portal's response codes. Any other is a failure.
const (
	chosen uint32 = iota
	cancelled
)

func ask(title string) (string, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return "", err
	}
	defer bus.Close()
	if err := bus.Auth(nil); err != nil {
		return "", err
	}
	if err := bus.Hello(); err != nil {
		return "", err
	}

	// Listen first, since the response may come before the call returns.
	signals := make(chan *dbus.Signal, 1)
	bus.Signal(signals)
	if err := bus.AddMatchSignal(dbus.WithMatchInterface(request), dbus.WithMatchMember("Response")); err != nil {
		return "", err
	}
	folder, _ := os.Getwd() // the dialog starts elsewhere without it
	options := map[string]dbus.Variant{"modal": dbus.MakeVariant(false), "current_folder": dbus.MakeVariant([]byte(folder + "\x00"))}
	var handle dbus.ObjectPath
	if err := bus.Object(portalName, portalPath).Call(fileChooser+".OpenFile", 0, "", title, options).Store(&handle); err != nil {
		return "", err
	}
	for signal := range signals {
		if signal.Path == handle {
			return readResponse(signal)
		}
	}
	return "", errors.New("the desktop closed the connection")
}

func readResponse(signal *dbus.Signal) (string, error) {
	var code uint32
	var results map[string]dbus.Variant
	if err := dbus.Store(signal.Body, &code, &results); err != nil || code == cancelled {
		return "", err
	}
	uris, _ := results["uris"].Value().([]string)
	if code != chosen || len(uris) == 0 {
		return "", errors.New("the dialog ended with no file")
	}
	file, err := url.Parse(uris[0])
	if err != nil {
		return "", err
	}
	return file.Path, nil
}
