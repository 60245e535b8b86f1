// Package common is a module that the operator reaches through a local replace.
package common

import "time"

const LeaseDuration = 30 * time.Second
