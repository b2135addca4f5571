package testbrowser

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"time"
)

// A marionette is a connection to Firefox's own automation server. Debian has no geckodriver, which
// would only translate WebDriver's HTTP requests into these messages.
//
// Each message is its length, a colon and JSON. A command is [0, id, name, parameters], and its
// response is [1, id, error, result].
type marionette struct {
	conn   net.Conn
	reader *bufio.Reader
	lastID int
}

type object = map[string]any

func (m *marionette) read(into any) error {
	var length int
	if _, err := fmt.Fscanf(m.reader, "%d:", &length); err != nil {
		return err
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(m.reader, message); err != nil {
		return err
	}
	return json.Unmarshal(message, into)
}

// call sends a command, and decodes its result into the last argument, which may be nil.
func (m *marionette) call(name string, parameters object, result any) error {
	m.lastID++
	message, err := json.Marshal([]any{0, m.lastID, name, parameters})
	if err == nil {
		err = m.conn.SetDeadline(time.Now().Add(2 * patience))
	}
	if err == nil {
		_, err = fmt.Fprintf(m.conn, "%d:%s", len(message), message)
	}
	var failure struct{ Error, Message string }
	if err == nil {
		err = m.read(&[]any{nil, nil, &failure, result})
	}
	if err == nil && failure.Error != "" {
		err = fmt.Errorf("%s: %s: %s", name, failure.Error, failure.Message)
	}
	return err
}
