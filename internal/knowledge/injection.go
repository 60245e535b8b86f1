package knowledge

// Import paths of the dependency injector, and of the container below it.
const (
	Fx  = "go.uber.org/fx"
	Dig = "go.uber.org/dig"
)

// FxInvokesModulesFirst is the release from which a module's functions are invoked before those of its parent, and no longer after.
const FxInvokesModulesFirst = "v1.18.2"

// IsBuiltIntoFx reports whether every application provides a value of this type.
func IsBuiltIntoFx(typ Symbol) bool {
	return typ.Pkg == Fx && isOneOf(typ.Name, "Lifecycle", "Shutdowner", "DotGraph")
}
