package skill_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/scenarios/scenarios/skill"
)

func ExampleValidate() {
	text := "---\nname: Stack\ndescription: Stacks cubes.\nlicence: MIT\n---\nStart with the largest.\n"
	for _, problem := range skill.Validate([]byte(text), "") {
		fmt.Println(problem)
	}
	// Output:
	// line 2: name: "Stack" must be lower-case
	// line 4: licence: is not in the specification: did you mean license?
}

func ExampleSkill_Render() {
	s := skill.Skill{Frontmatter: skill.Frontmatter{Name: "stack", Description: "Stacks cubes."}, Body: "Start with the largest.\n"}
	text, err := s.Render()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", text)
	// Output:
	// ---
	// name: stack
	// description: Stacks cubes.
	// ---
	//
	// Start with the largest.
}

func ExampleCatalogue() {
	ctx := context.Background()
	files := fstest.MapFS{"stack/SKILL.md": {Data: []byte("---\nname: stack\ndescription: Stacks cubes.\n---\nStart with the largest.")}}
	var all skill.Catalogue
	if err := all.Add(ctx, skill.FS(files)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(all.Body(ctx, "stack"))
	_, err := all.Body(ctx, "juggle")
	fmt.Println(err)
	// Output:
	// Start with the largest. <nil>
	// no skill named "juggle"
}
