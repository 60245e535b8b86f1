package knowledge

// Import paths of the packages that default and convert configuration.
const (
	Runtime    = apimachinery + "/pkg/runtime"
	Conversion = apimachinery + "/pkg/conversion"

	managerScheme     = ControllerRuntime + "/pkg/scheme"
	versionedElection = componentBase + "/config/v1alpha1"
)

// EmbeddedSchemeBuilder is the field of controller-runtime's Builder that holds its functions.
const EmbeddedSchemeBuilder = "SchemeBuilder"

// The functions of component-base that convert its election settings.
const (
	ElectionToVersioned   = "Convert_config_LeaderElectionConfiguration_To_v1alpha1_LeaderElectionConfiguration"
	ElectionFromVersioned = "Convert_v1alpha1_LeaderElectionConfiguration_To_config_LeaderElectionConfiguration"
)

// CopiedElectionFields lists the fields that both of them copy as they are: all but LeaderElect.
func CopiedElectionFields() []string {
	return []string{"LeaseDuration", "RenewDeadline", "RetryPeriod", "ResourceLock", "ResourceName", "ResourceNamespace"}
}

// DefaultingRegistrars lists the methods of a scheme that register a defaulting function.
func DefaultingRegistrars() []string { return []string{"AddTypeDefaultingFunc"} }

// ConversionRegistrars lists those that register a conversion function, in order of precedence.
func ConversionRegistrars() []string {
	return []string{"AddConversionFunc", "AddGeneratedConversionFunc"}
}

// UnmodelledRegistrars lists the other methods, past and present, that decide how a scheme converts.
func UnmodelledRegistrars() []string {
	return []string{
		"AddIgnoredConversionType", "RegisterIgnoredConversion", "RegisterUntypedConversionFunc", "RegisterGeneratedUntypedConversionFunc",
		"AddConversionFuncs", "AddGeneratedConversionFuncs",
	}
}

// HoldsRegistrations reports whether a type is a scheme, or a builder of one.
func HoldsRegistrations(typ Symbol) bool {
	return typ.Pkg == Runtime && isOneOf(typ.Name, "Scheme", "SchemeBuilder") || typ == Symbol{managerScheme, "Builder"}
}

// OpensFile reports whether a function takes a path, and returns a result and an error that is nil if that file can be read.
func OpensFile(s Symbol) bool {
	return s == Symbol{"os", "ReadFile"} || s == Symbol{"os", "Open"} || s == Symbol{"os", "Stat"} || s == Symbol{"io/ioutil", "ReadFile"}
}

// DecodesObject reports whether a function, or a method of a codec, returns the object that a document describes.
// As for EffectOf, the package of a method may be the one that its receiver came from.
func DecodesObject(s Symbol) bool {
	return s.Short() == "Decode" && within(s.Pkg, Runtime, ClientGo+"/kubernetes/scheme")
}
