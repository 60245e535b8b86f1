package recipe

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A declaredBuild is an entry of "builds", which ko and GoReleaser write alike.
type declaredBuild struct {
	ID, Dir, Main, Binary string
}

func (b *Book) packageOf(file string, build declaredBuild) string {
	target := cmp.Or(build.Main, ".")
	if path.Ext(target) == ".go" {
		target = path.Dir(target)
	}
	return b.packageIn(path.Join(path.Dir(file), build.Dir), target)
}

func (b *Book) readKo(file string) {
	var settings struct{ Builds []declaredBuild }
	_ = yaml.Unmarshal([]byte(b.text(file)), &settings) // what has the wrong type is left empty
	for _, build := range settings.Builds {
		b.addKoImage(b.packageOf(file, build), nil)
	}
}

type goReleaserSettings struct {
	Project string `yaml:"project_name"`
	Builds  []declaredBuild
	Dockers []struct {
		Dockerfile string
		Images     []string `yaml:"image_templates"`
		Flags      []string `yaml:"build_flag_templates"`
	}
	DockersV2 []struct {
		Dockerfile string
		Images     []string
		Flags      []string
		Args       map[string]string `yaml:"build_args"`
	} `yaml:"dockers_v2"`
	Kos []struct {
		Build, Main, Repository string
		Dir                     string `yaml:"working_dir"`
		Repositories            []string
		Bare                    bool
	}
}

func (b *Book) readGoReleaser(file string) {
	var settings goReleaserSettings
	_ = yaml.Unmarshal([]byte(b.text(file)), &settings) // what has the wrong type is left empty
	project := cmp.Or(settings.Project, Unknown)
	projectName, action := regexp.MustCompile(`{{-? *\.ProjectName *-?}}`), regexp.MustCompile(`{{.*?}}`)
	render := func(templates ...string) (texts []string) {
		for _, template := range templates {
			texts = append(texts, action.ReplaceAllLiteralString(projectName.ReplaceAllLiteralString(template, project), Unknown))
		}
		return texts
	}
	addBuild := func(dockerfile string, build imageBuild) {
		name := path.Join(path.Dir(file), cmp.Or(dockerfile, "Dockerfile"))
		b.builds[name] = append(b.builds[name], build)
	}
	for _, build := range settings.Builds {
		b.addBinary(path.Base(render(cmp.Or(build.Binary, project))[0]), b.packageOf(file, build))
	}
	for _, docker := range settings.Dockers {
		flags, _ := buildFlags(render(docker.Flags...))
		flags["tag"] = render(docker.Images...)
		addBuild(docker.Dockerfile, newImageBuild(flags))
	}
	for _, docker := range settings.DockersV2 {
		flags, _ := buildFlags(render(docker.Flags...))
		flags["tag"] = render(docker.Images...)
		for name, value := range docker.Args {
			flags["build-arg"] = append(flags["build-arg"], render(name+"="+value)...)
		}
		addBuild(docker.Dockerfile, newImageBuild(flags))
	}
	for _, ko := range settings.Kos {
		var build declaredBuild
		if i := slices.IndexFunc(settings.Builds, func(other declaredBuild) bool { return ko.Build == "" || other.ID == ko.Build }); i >= 0 {
			build = settings.Builds[i]
		}
		build.Main, build.Dir = cmp.Or(ko.Main, build.Main), cmp.Or(ko.Dir, build.Dir)
		var tags []string
		if ko.Bare {
			tags = render(append(ko.Repositories, strings.Fields(ko.Repository)...)...)
		}
		b.addKoImage(b.packageOf(file, build), tags)
	}
}
