module example.com/common

go 1.26.0
