package knowledge

// A Library is a module that lelint has a model or an outline of.
type Library struct {
	Module string
	// Releases are the versions that e2e/libraries holds the tables and outlines
	// against, newest first: a current one, and old ones for what has since changed.
	Releases []string
	// Known says, for the manual, what lelint knows of it. It is Markdown.
	Known string
}

// A LibraryGroup is one table of docs/libraries.md.
type LibraryGroup struct {
	Title     string
	Libraries []Library
}

// Libraries lists every module outside the standard library that lelint knows. Run "make docs" after a change.
func Libraries() []LibraryGroup {
	return []LibraryGroup{
		{"Election libraries", electionLibraries()},
		{"Frameworks", frameworks()},
		{"Command-line libraries", commandLineLibraries()},
		{"Environment libraries", environmentLibraries()},
		{"Other libraries", otherLibraries()},
	}
}

func library(module, known string, releases ...string) Library {
	return Library{Module: module, Releases: releases, Known: known}
}

func electionLibraries() []Library {
	return []Library{
		library(ControllerRuntime, "The manager's options, `Start`, `Add`, `Elected` and checks; the certificate watcher", "v0.25.3", "v0.22.0", "v0.21.0", "v0.17.2"),
		library(multicluster, "Its manager, and `WithMultiCluster`", "v0.24.1"),
		library(ClientGo, "`RunOrDie`, `NewLeaderElector` and the locks", "v0.37.0", "v0.23.0"),
		library(csiUtils, "The elector, its setters, the common flags and `POD_NAMESPACE`", "v0.25.0", "v0.22.0", "v0.21.0", "v0.10.0"),
		library(libraryGo, "`controllercmd`, and the defaults and lock type of the day of the commit",
			"v0.0.0-20261008081759-c51f6ebeb7cb", "v0.0.0-20221205131816-1700fb06ea43", "v0.0.0-20211220195323-eca2c467c492"),
		library("github.com/operator-framework/operator-lib", "`leader.Become`", "v0.19.0"),
		library(operatorSDK, "`leader.Become`, `OPERATOR_NAME`, `WATCH_NAMESPACE` and the ready file", "v0.19.4", "v0.17.2"),
	}
}

func frameworks() []Library {
	return []Library{
		library(Knative, "`sharedmain`, `--disable-ha`, `WithHADisabled`, `WithConfig` and `SYSTEM_NAMESPACE`",
			"v0.0.0-20261106011441-a8ce7f3f6f84", "v0.0.0-20250117084104-c43477f0052b"),
		library(wrangler+"/v3", "`leader.RunOrDie`, `leader.NewManager` and the `CATTLE_` variables", "v3.8.0", "v3.2.2"),
		library(wrangler, "The same, and likewise for `/v2`", "v1.1.2"),
		library(kooper+"/v2", "`leaderelection.New` and `NewDefault`, and the controller that runs them", "v2.9.0", "v2.4.0"),
		library(provisioner+"/v13", "`NewProvisionController`, its options and `POD_NAMESPACE`", "v13.1.0"),
		library(provisioner+"/v10", "The same", "v10.0.1"),
		library(provisioner+"/v9", "The same", "v9.0.3"),
		library(provisioner+"/v8", "The same", "v8.0.0"),
		library(provisioner+"/v6", "The same, and likewise for the other major versions up to 13", "v6.0.0"),
		library(cloudProvider, "The cloud controller manager's command, builder, options and flags", "v0.37.4", "v0.24.1"),
		library(kubernetes, "kube-scheduler's command, its flags and `--config`; before v1.29, not its lock's name or release", "v1.37.3", "v1.29.6"),
	}
}

func commandLineLibraries() []Library {
	return []Library{
		library("github.com/alecthomas/kingpin/v2", "Flags, variables, arguments, commands and actions; also v2.2 as `gopkg.in/alecthomas/kingpin.v2`. Not `@file`", "v2.4.0"),
		library("github.com/alecthomas/kong", "Flags, variables, arguments and commands from struct tags, `Vars`, `DefaultEnvars`, hooks and bindings; that a resolver may set any flag. Not `Embed`, `DynamicCommand`, `PostBuild` or mappers", "v1.17.0"),
		library("github.com/aws-controllers-k8s/runtime", "The flags of `Config.BindFlags`", "v0.69.0"),
		library("github.com/fluxcd/pkg/runtime", "The election flags of Flux", "v0.117.0"),
		library(GoFlags, "Flags, groups, commands and variables from struct tags, and the parser's options; that an INI file may set any flag", "v1.6.1", "v1.4.0"),
		library(FF, "`Parse` with its variables, and `ffcli`; that a file may set any flag. Also v1 and v2", "v3.4.0"),
		library(FF4, "`Parse` with its variables, `Command` and `FlagSet`; not `AddStruct` or `AddFlag`", "v4.0.0-alpha.4"),
		library("github.com/spf13/cobra", "Commands, their hooks and inherited flags, required flags and groups, and a default subcommand from `SetArgs`", "v1.10.2"),
		library("github.com/spf13/pflag", "Flags, flag sets, `NoOptDefVal` and allowed unknown flags; `IsBoolFlag` from v1.1.0", "v1.1.0"),
		library(Urfave1, "Flags, commands, hooks, variables and the `Global` getters; that `altsrc` or `FilePath` may supply a default", "v1.22.17"),
		library(Urfave2, "Flags, commands, hooks, variables and `DefaultCommand`; that `altsrc` or `FilePath` may supply a default", "v2.27.7"),
		library(Urfave3, "Flags, commands, hooks, `Local`, `BoolWithInverseFlag`, `DefaultCommand` and chains of variables; that any other source may supply a default. Where an older release reads an argument differently, the result is unknown", "v3.16.0"),
		library("k8s.io/component-base", "The election flags and their defaults, `NamedFlagSets`, `InitFlags` and `cli.Run`", "v0.37.2"),
	}
}

func environmentLibraries() []Library {
	return []Library{
		library(Env, "Variables from struct tags", "v3.5.0+incompatible"),
		library(Env+"/v6", "The same, with prefixes from v6.8", "v6.10.1", "v6.9.3", "v6.8.0", "v6.7.2", "v6.4.0", "v6.0.0"),
		library(Env+"/v7", "The same; from here on, an empty variable gives the default", "v7.1.0"),
		library(Env+"/v11", "The same, with `ParseAs` and the options; also v8 to v10", "v11.4.2", "v11.3.1", "v11.2.2", "v11.1.0", "v11.0.1", "v11.0.0"),
		library("github.com/joho/godotenv", "That a file may set any variable", "v1.5.1"),
		library(Envconfig, "Variables from tags and from the names of fields", "v1.4.0", "v1.3.0"),
		library(GoEnvconfig, "Variables from struct tags, from v0.9", "v1.4.3", "v1.0.0", "v0.9.0"),
		library(Viper, "Keys from `Set`, flags, variables and defaults, and `Unmarshal`; a file makes defaults unknown", "v1.21.0", "v1.18.2", "v1.18.1", "v1.8.0", "v1.7.1", "v1.6.1", "v1.4.0"),
		library("github.com/subosito/gotenv", "That a file may set any variable", "v1.6.0"),
		library("k8s.io/utils", "`env`, `ptr` and `pointer`", "v0.0.0-20241104100929-3ea5e8cea738"),
	}
}

func otherLibraries() []Library {
	return []Library{
		library("github.com/go-logr/logr", "Logging", "v1.4.3"),
		library("github.com/google/uuid", "Values that differ in each process", "v1.6.0"),
		library(CertController, "When its rotator needs the lease", "v0.16.0"),
		library("github.com/openshift/api", "The `LeaderElection` struct", "v0.0.0-20261002101753-2d7b24ada488"),
		library("github.com/pkg/errors", "Making and wrapping errors", "v0.9.1"),
		library("github.com/samber/lo", "`ToPtr`", "v1.51.0"),
		library(Fx, "`Provide`, `Supply`, `Invoke`, `Populate`, modules, annotations, `In` and `Out`; not `Decorate`, `Replace`, `Private` or a library's options", "v1.24.0", "v1.18.1"),
		library("golang.org/x/net", "The old `context`", "v0.57.0"),
		library("golang.org/x/sync", "`errgroup`", "v0.25.0"),
		library("golang.org/x/sys", "Signals and variables", "v0.50.0"),
		library("k8s.io/api", "Containers and their variables", "v0.37.0"),
		library("k8s.io/apimachinery", "Durations, waits and UUIDs; the defaulting and conversion functions of a `runtime.Scheme`", "v0.37.0"),
		library("k8s.io/apiserver", "The signal handler", "v0.37.0"),
		library("k8s.io/controller-manager", "The options of a cloud controller manager", "v0.37.4"),
		library("k8s.io/klog/v2", "Logging and exiting", "v2.130.1"),
		library("sigs.k8s.io/yaml", "Decoding", "v1.6.0"),
	}
}
