package env

import "os"

const OperatorName = "OPERATOR_NAME"

func Or(key, fallback string) string {
	if value, ok := os.LookupEnv(key); ok {
		return value
	}
	return fallback
}

func Required(key string) string {
	value := Or(key, "")
	if value == "" {
		panic(key + " is not set")
	}
	return value
}

func OfOperator(key string) string { return os.Getenv("OPERATOR_" + key) }
func OfShop(key string) string     { return os.Getenv("SHOP_" + key) }

func Name() string {
	return os.Getenv(OperatorName) // want "OPERATOR_NAME"
}
