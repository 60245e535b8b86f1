package reads

import "os"

var nameInTests = os.Getenv("OPERATOR_NAME")
