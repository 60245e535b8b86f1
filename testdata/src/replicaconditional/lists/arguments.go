// Package lists passes election settings in lists: arguments, variables and options.
package lists

import (
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

const renewFlag = "--leader-elect-renew-deadline"

func Timing(replicas int32, container *corev1.Container) {
	container.Args = []string{"--leader-elect=true"}
	if replicas > 1 {
		container.Args = append(container.Args, "--leader-elect-lease-duration=137s") // want "--leader-elect-lease-duration is set on only one side"
	}
}

func LockNameInTheCommand(replicas int32, name string) corev1.Container {
	command := []string{"/manager", "--leader-elect"}
	if replicas >= 2 {
		command = append(command, "--leader-election-id="+name) // want "--leader-election-id is"
	}
	return corev1.Container{Command: command}
}

func FormattedNamespace(deployment *appsv1.Deployment) {
	container := &deployment.Spec.Template.Spec.Containers[0]
	if *deployment.Spec.Replicas != 1 {
		container.Args = append(container.Args, fmt.Sprintf("--leader-election-namespace=%s", deployment.Namespace)) // want "--leader-election-namespace is"
	}
}

func NameAndValueApart(replicas int32, args []string, renew time.Duration) []string {
	if replicas > 1 {
		args = append(args, renewFlag, renew.String()) // want "--leader-elect-renew-deadline is"
	}
	return args
}

func SeveralInOneBranch(replicas int32, args []string) []string {
	if replicas > 1 {
		args = append(args, "--leader-elect-lease-duration=60s") // want "lease-duration and --leader-elect-retry-period are"
		args = append(args, "--leader-elect-retry-period=5s")
	}
	return args
}

func AfterAnEarlyReturn(replicas int32) []string {
	args := []string{"--leader-elect"}
	if replicas == 1 {
		return args
	}
	return append(args, "--leader-elect-resource-name=shop") // want "--leader-elect-resource-name is"
}

func slowTimings() []string { return []string{"--leader-elect-lease-duration=137s"} }

func SpreadFromAHelper(replicas int32, args []string) []string {
	if replicas > 1 {
		args = append(args, slowTimings()...) // want "--leader-elect-lease-duration is"
	}
	return args
}

func SpreadFromAVariable(replicas int32, args []string) []string {
	timings := []string{"--leader-elect-lease-duration=137s"}
	if replicas > 1 {
		args = append(args, timings...) // want "--leader-elect-lease-duration is"
	}
	return args
}

func Concatenated(replicas int32, args []string) []string {
	if replicas > 1 {
		args = slices.Concat(args, []string{"--leader-elect-retry-period=5s"}) // want "--leader-elect-retry-period is"
	}
	return args
}

func OneArgumentMissingOnOneSide(replicas int32, args []string) []string {
	if replicas > 1 {
		args = append(args, "--leader-election-id=shop")
		args = append(args, "--leader-elect-lease-duration=60s") // want ": --leader-elect-lease-duration is"
	} else {
		args = append(args, "--leader-election-id=shop")
	}
	return args
}

func ArgumentOnBothSides(replicas int32, args []string) []string {
	if replicas > 1 {
		return append(args, "--leader-elect-lease-duration=137s")
	}
	return append(args, "--leader-elect-lease-duration=270s")
}

func SpreadOnBothSides(replicas int32, args []string) []string {
	timings := slowTimings()
	if replicas > 1 {
		return append(args, timings...)
	}
	return slices.Concat(args, timings)
}

func OnlyTheValueDiffers(replicas int32, args []string) []string {
	lease := "270s"
	if replicas > 1 {
		lease = "137s"
	}
	return append(args, "--leader-elect-lease-duration="+lease)
}

func ArgumentOverridesAnEarlierOne(replicas int32) []string {
	args := []string{"--leader-elect-lease-duration=137s"}
	if replicas == 1 {
		args = append(args, "--leader-elect-lease-duration=270s")
	}
	return args
}

func OnlyTheSwitchArgument(replicas int32, args []string) []string {
	if replicas > 1 {
		args = append(args, "--leader-elect")
	}
	return args
}

// With one replica there is no election, and so nothing to tune.
func SettingsGoWithTheSwitch(replicas int32, args []string) []string {
	if replicas > 1 {
		args = append(args, "--leader-elect", "--leader-election-id=shop")
	}
	return args
}

func SwitchedOffOnTheOtherSide(replicas int32, args []string) []string {
	if replicas > 1 {
		args = append(args, "--leader-elect=true", "--leader-election-id=shop")
	} else {
		args = append(args, "--leader-elect=false")
	}
	return args
}

func OnByDefaultAndSwitchedOff(replicas int32, args []string) []string {
	if replicas == 1 {
		return append(args, "--leader-elect=false")
	}
	return append(args, "--leader-elect-lease-duration=137s")
}

func SwitchHasTheTestAsItsValue(replicas int32, args []string) []string {
	args = append(args, fmt.Sprintf("--leader-elect=%t", replicas > 1))
	if replicas > 1 {
		args = append(args, "--leader-election-id=shop")
	}
	return args
}

func SwitchHasAnotherValue(replicas int32, elect bool, args []string) []string {
	args = append(args, fmt.Sprintf("--leader-elect=%t", elect))
	if replicas > 1 {
		args = append(args, "--leader-election-id=shop") // want "--leader-election-id is"
	}
	return args
}

func DisabledOnTheOtherSide(replicas int32, args []string) []string {
	if replicas == 1 {
		return append(args, "--disable-leader-election")
	}
	return append(args, "--leader-election-id=shop")
}

func TunedOnlyWhereItIsOff(replicas int32, args []string) []string {
	if replicas == 1 {
		args = append(args, "--leader-elect=false", "--leader-election-id=shop") // want "--leader-election-id is"
	}
	return args
}

func SwitchedOnOnBothSides(replicas int32, args []string) []string {
	if replicas == 1 {
		return append(args, "--leader-elect=true")
	}
	return append(args, "--leader-elect=true", "--leader-elect-lease-duration=137s") // want "--leader-elect-lease-duration is"
}

func UnrelatedArguments(replicas int32, args []string) []string {
	args = append(args, "--leader-election-id=shop")
	if replicas > 1 {
		args = append(args, "--shards=2", "--namespace=shop", "--release-name=shop", "--sync-period=1m")
	}
	return args
}

func ArgumentUnderAnotherTest(slowDisks bool, args []string) []string {
	if slowDisks {
		args = append(args, "--leader-elect-lease-duration=137s")
	}
	return args
}

func Advice(replicas int32, notes []string) []string {
	if replicas > 1 {
		notes = append(notes, "--leader-elect-lease-duration may need raising")
	}
	return notes
}
