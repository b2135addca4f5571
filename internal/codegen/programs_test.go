package codegen

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/internal/testkit/testneed"
	"gasctl/model"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func readFile(tb testing.TB, path string) string {
	data, err := os.ReadFile(path)
	check(tb, err)
	return string(data)
}

func writeFile[T string | []byte](tb testing.TB, path string, data T) string {
	check(tb, os.MkdirAll(filepath.Dir(path), 0o777))
	check(tb, os.WriteFile(path, []byte(data), 0o666))
	return path
}

func gameIn(tb testing.TB, folder string) *model.Game {
	tb.Helper()
	p, found := project.Read(folder).Check(nil)
	if found.Count(diag.Error) > 0 {
		tb.Fatal(found)
	}
	return p.Game
}

func languageOf(name string) *Language {
	return Languages[slices.IndexFunc(Languages, func(l *Language) bool { return l.Name == name })]
}

// A workshop is a folder in which a program is built against generated code.
type workshop struct {
	testing.TB
	folder string
}

// generate writes a game's code into a folder that is named after its namespace, which it returns.
func (w workshop) generate(language string, game *model.Game) (namespace string, paths []string) {
	l := languageOf(language)
	namespace, err := l.Namespace(game.Name, "")
	check(w, err)
	files, err := l.Files(game, namespace)
	check(w, err)
	for _, file := range files {
		paths = append(paths, w.write(filepath.Join(namespace, file.Name), string(file.Data)))
	}
	return namespace, paths
}

func (w workshop) write(name, text string) string {
	return writeFile(w, filepath.Join(w.folder, name), text)
}

// source copies a file of testdata, for a namespace.
func (w workshop) source(from, to, namespace string) string {
	return w.write(to, strings.ReplaceAll(readFile(w, "testdata/"+from), "GameData", namespace))
}

func (w workshop) run(command ...string) string {
	w.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = w.folder, &stdout, &stderr
	cmd.Env = append(os.Environ(), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_EnableDiagnostics=0", "GOWORK=off")
	if err := cmd.Run(); err != nil {
		w.Fatalf("%s: %v, after %d lines\n%.3000s\n%.3000s", command[0], err, bytes.Count(stdout.Bytes(), []byte("\n")),
			&stderr, stdout.Bytes()[max(stdout.Len()-3000, 0):])
	}
	return stdout.String()
}

// buildGo builds the folder's main package, and returns the command that runs it.
func (w workshop) buildGo() []string {
	repository, err := filepath.Abs("../..")
	check(w, err)
	w.write("go.mod", strings.Replace(readFile(w, "../../go.mod"), "module gasctl", "module game", 1)+
		fmt.Sprintf("require gasctl v0.0.0\nreplace gasctl => %q\n", repository))
	w.write("go.sum", readFile(w, "../../go.sum"))
	w.run("go", "vet", "./...")
	w.run("go", "build", "-buildvcs=false", "-o", "program.exe")
	return []string{filepath.Join(w.folder, "program.exe")}
}

// strictCpp is how Unreal builds, with more warnings.
var strictCpp = []string{"-std=c++17", "-fno-exceptions", "-fno-rtti", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Wpedantic", "-Werror"}

func (w workshop) buildCpp(source string, flags ...string) []string {
	w.run(slices.Concat([]string{testneed.Program(w, "g++"), source, "-o", "program.exe"}, flags)...)
	return []string{filepath.Join(w.folder, "program.exe")}
}

// inDotnet lists the files of the .NET SDK that match a pattern.
func (w workshop) inDotnet(pattern string) []string {
	dotnet, err := filepath.EvalSymlinks(testneed.Program(w, "dotnet"))
	check(w, err)
	found, _ := filepath.Glob(filepath.Join(filepath.Dir(dotnet), pattern))
	if len(found) == 0 {
		testneed.Program(w, "the .NET 8 SDK, with "+pattern)
	}
	return found
}

// compileCSharp compiles the generated code as Unity does, as C# 9 against .NET Standard 2.1, and then a program
// that uses it, against some libraries. It calls the compiler itself, so no package is restored and no server left running.
func (w workshop) compileCSharp(generated, program []string, libraries string) string {
	compiler := []string{
		testneed.Program(w, "dotnet"), w.inDotnet("sdk/8.*/Roslyn/bincore/csc.dll")[0],
		"-nologo", "-noconfig", "-nostdlib", "-langversion:9", "-warnaserror", "-optimize",
	}
	library := []string{"-target:library", "-out:Generated.dll", "-doc:Generated.xml", "-nowarn:1591", "-r:" + w.inDotnet(netStandard)[0]}
	w.run(slices.Concat(compiler, library, generated)...)
	references := []string{"-out:Program.dll", "-r:Generated.dll"}
	for _, library := range w.inDotnet(libraries) {
		references = append(references, "-r:"+library)
	}
	w.run(slices.Concat(compiler, references, program)...)
	return filepath.Join(w.folder, "Program.dll")
}

const netStandard = "packs/NETStandard.Library.Ref/*/ref/netstandard2.1/netstandard.dll"

func (w workshop) buildCSharp(generated, program []string) []string {
	w.write("Program.runtimeconfig.json", `{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}`)
	return []string{testneed.Program(w, "dotnet"), w.compileCSharp(generated, program, "packs/Microsoft.NETCore.App.Ref/8.*/ref/net8.0/*.dll")}
}

// buildForMono builds for the runtime that Unity's editor uses.
func (w workshop) buildForMono(generated, program []string) []string {
	return []string{testneed.Program(w, "mono"), w.compileCSharp(generated, program, netStandard)}
}

// buildTypeScript compiles into the folder out, with strict and more checks.
func (w workshop) buildTypeScript(sources ...string) {
	w.run(append([]string{
		testneed.Program(w, "tsc"), "--strict", "--noUncheckedIndexedAccess", "--exactOptionalPropertyTypes", "--noUnusedLocals", "--noUnusedParameters",
		"--target", "es2015", "--module", "commonjs", "--declaration", "--outDir", "out",
	}, sources...)...)
}

func (w workshop) goProbe(games []*model.Game) []string {
	var imports, cases string
	for _, game := range games {
		namespace, _ := w.generate("go", game)
		w.source("go/probe.go", namespace+"/probe.go", namespace)
		imports += fmt.Sprintf("import \"game/%s\"\n", namespace)
		cases += fmt.Sprintf("case %q: return new(%s.Probe)\n", game.Name, namespace)
	}
	w.write("games.go", "package main\n"+imports+"func probeOf(game string) probe { switch game {\n"+cases+"}\nreturn nil }\n")
	w.source("go/main.go", "main.go", "")
	w.source("go/typed.go", "typed.go", "")
	return w.buildGo()
}

func (w workshop) cppProbe(games []*model.Game, flags ...string) []string {
	var includes, cases string
	for _, game := range games {
		namespace, _ := w.generate("cpp", game)
		includes += fmt.Sprintf("#include \"%s/Bundle.h\"\nnamespace %[1]s {\n#include \"probe.inc\"\n}\n", namespace)
		cases += fmt.Sprintf("if (game == %q) return new %s::Probe;\n", game.Name, namespace)
	}
	w.write("games.h", includes+"static AnyProbe* ProbeOf(const std::string& game) {\n"+cases+"return nullptr;\n}\n")
	w.source("cpp/probe.inc", "probe.inc", "")
	w.source("cpp/typed.inc", "typed.inc", "")
	return w.buildCpp(w.source("cpp/probe.cpp", "probe.cpp", ""), slices.Concat(strictCpp, flags)...)
}

func (w workshop) csharpProbe(games []*model.Game) (generated, program []string) {
	var cases string
	for _, game := range games {
		namespace, paths := w.generate("csharp", game)
		generated, program = append(generated, paths...), append(program, w.source("csharp/Probe.cs", namespace+"Probe.cs", namespace))
		cases += fmt.Sprintf("%q => new %s.Probe(),\n", game.Name, namespace)
	}
	program = append(program, w.source("csharp/Main.cs", "Main.cs", ""), w.source("csharp/Typed.cs", "Typed.cs", ""),
		w.write("Games.cs", "partial class Program { static IProbe ProbeOf(string game) => game switch {\n"+cases+"_ => null }; }\n"))
	return generated, program
}

// project writes a project of one file, and returns its folder.
func (w workshop) project(settings string) string {
	return filepath.Dir(w.write("gasctl.yaml", settings))
}
