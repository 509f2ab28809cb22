package cli

import (
	"errors"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mote-engine/mote/internal/output"
	"github.com/mote-engine/mote/scene"
)

func newCompletionCommand() *cobra.Command {
	errShell := errors.New("completion takes one shell; give bash, zsh, fish or powershell")
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print a script that makes Tab complete mote's arguments",
		Long: "Print a script that makes Tab complete commands, scenes, flags, and the keys of --set and --vary.\n" +
			"To have it in every shell, put one of the examples in the file named beside it.",
		Example: `  source <(mote completion bash)    # ~/.bashrc; needs the bash-completion package
  source <(mote completion zsh)     # ~/.zshrc, after compinit
  mote completion fish | source     # ~/.config/fish/config.fish
  mote completion powershell | Out-String | Invoke-Expression    # $PROFILE`,
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		RunE: func(cmd *cobra.Command, args []string) error {
			root, out := cmd.Root(), cmd.OutOrStdout()
			switch strings.Join(args, " ") {
			case "bash":
				return root.GenBashCompletionV2(out, true)
			case "zsh":
				return root.GenZshCompletion(out)
			case "fish":
				return root.GenFishCompletion(out, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(out)
			}
			return badInput(errShell)
		},
	}
}

// completers says, for each flag's name, what a shell should offer as its value.
type completers map[string]cobra.CompletionFunc

func completeFlags(cmd *cobra.Command, flags completers) {
	for name, complete := range flags {
		_ = cmd.RegisterFlagCompletionFunc(name, complete) // refused if it has one already
	}
}

// completeOtherFlagsWithNothing keeps shells from offering files where a number belongs.
func completeOtherFlagsWithNothing(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		completeFlags(cmd, completers{flag.Name: cobra.NoFileCompletions})
	})
	for _, sub := range cmd.Commands() {
		completeOtherFlagsWithNothing(sub)
	}
}

func words[T ~string](choices ...T) cobra.CompletionFunc {
	var offers []string
	for _, choice := range choices {
		offers = append(offers, string(choice))
	}
	return cobra.FixedCompletions(offers, cobra.ShellCompDirectiveNoFileComp)
}

func filesOf(extensions ...string) cobra.CompletionFunc {
	var bare []string
	for _, extension := range extensions {
		bare = append(bare, strings.TrimPrefix(extension, "."))
	}
	return cobra.FixedCompletions(bare, cobra.ShellCompDirectiveFilterFileExt)
}

var folders = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)

// completeScene is completeScenes for a command that takes one.
func completeScene(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return completeScenes(cmd, args, typed)
}

// completeScenes offers the built-in scenes that fit. A shell shows either these or files, never
// both, so the files that fit are added here. If no built-in fits, files are left to the shell.
func completeScenes(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
	for _, name := range scene.Builtins() {
		if strings.HasPrefix(name, typed) {
			offers = append(offers, name)
		}
	}
	if len(offers) == 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	entries, _ := os.ReadDir(".") // the built-ins are still of use
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !strings.HasPrefix(name, typed) || strings.HasPrefix(name, ".") || !plainWord(name):
		case entry.IsDir():
			offers = append(offers, name+"/")
		case slices.Contains(sceneExtensions, output.Extension(name)):
			offers = append(offers, name)
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}

var sceneExtensions = []string{".yaml", ".yml", ".json", ".mote", ".pex", ".plist", ".tmx", ".tmj", ".ldtk", ".ldtkl"}

// plainWord reports whether text is safe to offer. Names come from other people's
// files, and some shells expand what they are offered.
func plainWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	})
}
