package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// scopes is the driver's half of shim/values.js, which says how it works.
type scopes struct {
	breakpoints []debugger.BreakpointID
}

// open gives the shim the variables at the top of the page's scripts, and those
// of each callback that it has noticed.
func (s *scopes) open(ctx context.Context, tab *chromedp.Target) error {
	if err := openScripts(ctx, tab); err != nil {
		return err
	}
	for {
		function, err := chromedp.Evaluate[*runtime.RemoteObject]("__stepscope.nextFunction()")(ctx, tab)
		if err != nil || function.ObjectID == "" {
			return err
		}
		if err := s.openFunction(ctx, tab, function.ObjectID); err != nil {
			return err
		}
	}
}

// openScripts hands over let, const and class, which are no properties of the window.
func openScripts(ctx context.Context, tab *chromedp.Target) error {
	declared, err := cdp.Call(ctx, tab, runtime.GlobalLexicalScopeNames, runtime.GlobalLexicalScopeNamesParams{})
	if err != nil || len(declared.Names) == 0 {
		return err
	}
	list, _ := json.Marshal(declared.Names)
	names, err := chromedp.Evaluate[[]string](fmt.Sprintf("__stepscope.claim(%s)", list))(ctx, tab)
	if err == nil && len(names) > 0 {
		_, err = chromedp.Evaluate[chromedp.Void]("__stepscope.keep("+getters(names)+")")(ctx, tab)
	}
	return err
}

func (s *scopes) openFunction(ctx context.Context, tab *chromedp.Target, function runtime.RemoteObjectID) error {
	properties, err := cdp.Call(ctx, tab, runtime.GetProperties, runtime.GetPropertiesParams{ObjectID: function, OwnProperties: new(true)})
	if err != nil {
		return err
	}
	internal := map[string]runtime.RemoteObjectID{}
	for _, property := range properties.InternalProperties {
		if property.Value != nil {
			internal[property.Name] = property.Value.ObjectID
		}
	}
	names, err := chromedp.CallFunctionOn[[]string]("function (...inside) { return __stepscope.opened(this, ...inside) }", func(p *runtime.CallFunctionOnParams) {
		p.ObjectID = function
		for _, name := range []string{"[[Scopes]]", "[[BoundThis]]", "[[TargetFunction]]"} {
			p.Arguments = append(p.Arguments, &runtime.CallArgument{ObjectID: internal[name]})
		}
	})(ctx, tab)
	if err != nil || names == nil {
		return err
	}

	err = chromedp.Do(ctx,
		do(debugger.Enable, debugger.EnableParams{}),
		do(debugger.SetSkipAllPauses, debugger.SetSkipAllPausesParams{Skip: true})) // the page may have debugger statements
	if err != nil {
		return err
	}
	set, err := cdp.Call(ctx, tab, debugger.SetBreakpointOnFunctionCall, debugger.SetBreakpointOnFunctionCallParams{
		ObjectID:  function,
		Condition: fmt.Sprintf("void __stepscope.keep(%s, this, %d)", getters(names), len(s.breakpoints)),
	})
	s.breakpoints = append(s.breakpoints, set.BreakpointID)
	return err
}

// remove takes away the breakpoint of that number, whose condition is slow.
func (s *scopes) remove(number string) chromedp.Action[chromedp.Void] {
	n, err := strconv.Atoi(number)
	if err != nil || n < 0 || n >= len(s.breakpoints) {
		return chromedp.Steps()
	}
	return do(debugger.RemoveBreakpoint, debugger.RemoveBreakpointParams{BreakpointID: s.breakpoints[n]})
}

var identifier = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

// getters returns an object literal that reads variables. The names are those
// that the browser listed, so nothing that a user typed becomes code.
func getters(names []string) string {
	var literal strings.Builder
	for _, name := range names {
		if identifier.MatchString(name) {
			fmt.Fprintf(&literal, "get %s() { return %[1]s },", name)
		}
	}
	return "{" + literal.String() + "}"
}
