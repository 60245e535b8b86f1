// Package events has a mistake of its own, and the command imports it.
package events

import "os"

func Source() string {
	return os.Getenv("OPERATOR_NAME")
}
