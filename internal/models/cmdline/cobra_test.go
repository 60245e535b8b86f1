package cmdline_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
)

func TestCobra(t *testing.T) {
	const decls = `
		var id string
		func add(s string) func(*cobra.Command, []string) { return func(*cobra.Command, []string) { id += s } }
		func run(*cobra.Command, []string) { use(id) }`
	enginetest.Check(t, "a persistent flag", decls, `
		root := &cobra.Command{}
		root.AddCommand(&cobra.Command{Use: "run", Run: run})
		root.PersistentFlags().StringVar(&id, "id", "a", "")
		root.Execute()`, want{"": "a", "--id=x": "x"})
	enginetest.Check(t, "a flag by name", "", `
		root := &cobra.Command{Run: func(c *cobra.Command, _ []string) { id, _ := c.Flags().GetString("id"); use(id) }}
		root.Flags().String("id", "a", "")
		other := &cobra.Command{Use: "other"}
		other.Flags().String("id", "b", "")
		root.AddCommand(other)
		root.Execute()`, want{"": "a", "--id=x": "x"})
	enginetest.Check(t, "hooks in order, with the nearest persistent one", decls, `
		cobra.OnInitialize(func() { id += "init," })
		root, group := &cobra.Command{PersistentPreRun: add("root,")}, &cobra.Command{PersistentPreRun: add("group,"), PreRun: add("local,")}
		group.AddCommand(&cobra.Command{PreRun: add("pre"), Run: run, PostRun: add("post")})
		root.AddCommand(group, &cobra.Command{Run: add("sibling")})
		root.Execute()`, want{"": "init,group,pre"})
	enginetest.Check(t, "an error ends the command", decls, `
		(&cobra.Command{PreRun: add("ignored"), Run: run, PreRunE: func(*cobra.Command, []string) error {
			if id += "a"; lib.Open() { id = "b"; return errors.New("") }
			return nil
		}}).Execute()`, want{"": "a"})
	enginetest.Check(t, "the context reaches a subcommand", "type key struct{}", `
		root := &cobra.Command{}
		root.AddCommand(&cobra.Command{Run: func(c *cobra.Command, _ []string) { use(c.Context().Value(key{}).(string)) }})
		root.ExecuteContext(context.WithValue(context.TODO(), key{}, "a"))`, want{"": "a"})
	enginetest.Check(t, "executed out of view", decls, `
		root := &cobra.Command{Run: run}
		root.Flags().StringVar(&id, "id", "a", "")
		lib.Execute(root)`, want{"": "maybe a", "--id=x": "maybe x"})
	enginetest.Check(t, "a site after Execute", "", `
		id := "a"
		(&cobra.Command{Run: func(*cobra.Command, []string) { id = "b" }}).Execute()
		use(id)`, want{"": "maybe b"})
}

func TestEachSubcommandHasItsOwnSiteAndFlags(t *testing.T) {
	model := enginetest.Model(t, enginetest.Main(`
		func command(name string) *cobra.Command {
			var id string
			c := &cobra.Command{Use: name + " [flags]", Run: func(*cobra.Command, []string) { ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: id}) }}
			c.Flags().StringVar(&id, "id", name, "")
			return c
		}`, `
		root, group := &cobra.Command{Use: "shop"}, &cobra.Command{Use: "run"}
		group.AddCommand(command("b"))
		root.AddCommand(command("a"), group)
		root.Execute()`))
	var got []string
	for _, site := range model.Sites {
		for _, id := range site.ParsedFlags {
			got = append(got, fmt.Sprint(site.Command, site.Entry.Graph.Flag(id).Subcommand, enginetest.Setting(site, election.ID, enginetest.Started(site, ""))))
		}
	}
	if want := []string{"[a] [a] a", "[run b] [run b] b"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTraversingRunHooks(t *testing.T) {
	const commands = `
		id := ""
		root := &cobra.Command{PersistentPreRun: func(*cobra.Command, []string) { id += "r" }}
		root.AddCommand(&cobra.Command{
			Use:              "sub",
			PersistentPreRun: func(*cobra.Command, []string) { id += "s" },
			Run:              func(*cobra.Command, []string) { use(id) },
		})
		root.Execute()`
	enginetest.Check(t, "off", "", commands, want{"": "s"})
	enginetest.Check(t, "on", "", `cobra.EnableTraverseRunHooks = true`+commands, want{"": "rs"})
	enginetest.Check(t, "in init", `func init() { cobra.EnableTraverseRunHooks = true }`, commands, want{"": "rs"})
	enginetest.Check(t, "perhaps", "", `cobra.EnableTraverseRunHooks = lib.Open()`+commands, want{"": "rs|s"})
}
